import type { Exchange } from './lorekeeper';
import { properNames } from './map/names';
import { weighQuery } from './search/query';
import { looksLikeName, wordsOf } from './search/words';

const BACK_REFERENCE =
  /\b(?:he|she|it|they|him|her|them|his|hers|its|their|theirs|those|these)\b|\b(?:that|this|there|then|next|else|more)\W{0,4}$|^(?:and|but|so|then|what about|how about)\b|[他她它彼]|そ[のれこ]/i;

/** Whether a question depends on the one before it, as "Where did she go?" and "Why?" do. */
export function isFollowUp(question: string): boolean {
  const referenceAt = question.trim().search(BACK_REFERENCE);
  if (referenceAt < 0) return weighQuery(question).every(({ filler }) => filler);
  // In "Who is Mara, and where is she?" the pronoun refers to a name in the same question.
  return !wordsOf(question.trim().slice(0, referenceAt)).some((word) => looksLikeName(word) || word.folded === 'and');
}

/** Extra search text for a follow-up: the questions since the last standalone one, and the names in the last answer. */
export function contextOf(earlier: readonly Exchange[]): string {
  const start = earlier.findLastIndex(({ question }) => !isFollowUp(question));
  const questions = earlier.slice(Math.max(0, start)).map(({ question }) => question);
  return [...questions, ...properNames(wordsOf(earlier.at(-1)?.answer ?? '')).slice(0, 5)].join('\n');
}
