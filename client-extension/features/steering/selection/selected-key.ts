const MAX_KEY_LENGTH = 60;

/**
 * The key that selected words would make, or `''` for a passage. A selection often catches the quotation mark or the
 * comma beside a word, and slashes or braces around it would make the key a pattern or a macro.
 */
export function keyFrom(selected: string): string {
  if (selected.length > MAX_KEY_LENGTH || /\n|\{\{/.test(selected)) return '';
  return selected.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}\p{M}]+$/gu, '');
}
