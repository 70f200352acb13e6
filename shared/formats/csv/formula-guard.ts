/** What a spreadsheet would run, and what already looks guarded, so that taking one apostrophe off is always right. */
const NEEDS_GUARD = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r])/;

/** A spreadsheet takes a cell that starts with an apostrophe as text, never as a formula. */
export function guardFormula(cell: string): string {
  return NEEDS_GUARD.test(cell) ? `'${cell}` : cell;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && NEEDS_GUARD.test(cell) ? cell.slice(1) : cell;
}
