/**
 * Cells that a spreadsheet would run as a formula. Those that only look guarded match too and get a further apostrophe,
 * so that an import can always take exactly one off.
 */
const NEEDS_GUARD = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r])/;

/** A spreadsheet takes a cell that starts with an apostrophe as text, never as a formula. */
export function guardFormula(cell: string): string {
  return NEEDS_GUARD.test(cell) ? `'${cell}` : cell;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && NEEDS_GUARD.test(cell) ? cell.slice(1) : cell;
}
