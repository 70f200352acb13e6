import { escapeMacros } from '../../../../shared/text/escape-macros';

const MAX_KEY_LENGTH = 60;

/**
 * The key that selected words would make, or `''` for a passage. Words that hold a macro count as a passage. A selection
 * often catches the quotation mark or the comma beside a word, and slashes around it would make the key a pattern.
 */
export function keyFrom(selected: string): string {
  if (selected.length > MAX_KEY_LENGTH || selected.includes('\n') || escapeMacros(selected) !== selected) return '';
  return selected.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}\p{M}]+$/gu, '');
}
