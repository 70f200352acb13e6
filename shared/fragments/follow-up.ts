import type { Exchange } from './lorekeeper';
import { properNames } from './map/names';
import { weighQuery } from './search/query';
import { looksLikeName, wordsOf } from './search/words';

const POINTS_BACK =
  /\b(?:he|she|it|they|him|her|them|his|hers|its|their|theirs|those|these)\b|\b(?:that|this|there|then|next|else|more)\W{0,4}$|^(?:and|but|so|then|what about|how about)\b|[他她它彼]|そ[のれこ]/i;

/** Whether a question leans on the one before it, as "Where did she go?" and "Why?" do. */
export function isFollowUp(question: string): boolean {
  const pointer = question.trim().search(POINTS_BACK);
  if (pointer < 0) return weighQuery(question).every(({ filler }) => filler);
  // In "Who is Mara, and where is she?" the pronoun points no further back than its own question.
  return !wordsOf(question.trim().slice(0, pointer)).some((word) => looksLikeName(word) || word.folded === 'and');
}

/** The words that a follow-up leaves unsaid: the questions back to one that stood alone, and the names last answered. */
export function contextOf(earlier: readonly Exchange[]): string {
  const start = earlier.findLastIndex(({ question }) => !isFollowUp(question));
  const questions = earlier.slice(Math.max(0, start)).map(({ question }) => question);
  return [...questions, ...properNames(wordsOf(earlier.at(-1)?.answer ?? '')).slice(0, 5)].join('\n');
}
