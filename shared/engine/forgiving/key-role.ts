import { isEveryday } from './common-words';
import { parseText, type Spelling } from './parsed-text';
import {
  isCapitalizedMidSentence,
  isFiniteVerb,
  isUsedAsName,
  isUsedAsTitle,
  isUsedAsVerb,
  type Usage,
  usageAt,
} from './usage';
import { DETERMINERS, isGivenName, NAMES_OFTEN_THINGS } from './word-classes';
import { isFamiliar } from './word-list';

/** What a one-word key that is also an ordinary word stands for: Hope, the Order, a Shield, AIM. */
export type KeyRole = 'name' | 'title' | 'noun' | 'acronym';

/** Whether a use of the word means the key. */
export const MEANS_KEY: Readonly<Record<KeyRole, (usage: Usage) => boolean>> = {
  name: isUsedAsName,
  title: isUsedAsTitle,
  noun: (usage) => !isUsedAsVerb(usage),
  acronym: ({ word }) => word.spelling.letterCase === 'upper',
};

const MAX_ACRONYM_LENGTH = 4;
/** A longer word, such as `disintegrate`, means the same as a noun and as a verb. */
const MAX_AMBIGUOUS_LENGTH = 7;

/**
 * Works out a key's role from its capitals and from how its entry's own text uses it. `undefined` means that every use
 * of the word counts, as for a made-up name or a lower-case topic.
 */
export function roleOf(key: Spelling, entryText: string): KeyRole | undefined {
  const given = isGivenName(key.form);
  if (!given && (key.letterCase === 'lower' || !isFamiliar(key.form))) return undefined;
  const parsed = parseText(entryText);
  const uses = parsed.words.flatMap(({ spelling }, at) => (spelling.root === key.root ? usageAt(parsed, at) : []));
  if (key.letterCase === 'upper' && key.form.length <= MAX_ACRONYM_LENGTH && !given) {
    if (uses.every(({ word }) => word.spelling.letterCase === 'upper')) return 'acronym';
  }

  const bare = uses.filter((usage) => isBareName(usage, key));
  // `Silver harms werewolves` reads like `Hope heals travellers`, so such a word needs a person to be described.
  const mayBeName = !NAMES_OFTEN_THINGS.has(key.form) || uses.length === 0 || describesPerson(entryText);
  if (key.letterCase === 'lower') return mayBeName && bare.length > 0 ? 'name' : undefined;
  if (given && mayBeName && (bare.length > 0 || !uses.some((usage) => isAboutThing(usage, key)))) return 'name';
  if (bare.length > 0 && bare.length === uses.length && describesPerson(entryText)) return 'name';
  if (key.form.length > MAX_AMBIGUOUS_LENGTH || uses.some(isUsedAsVerb)) return undefined;
  const titled = uses.some((usage) => usage.before === 'the' && isCapitalizedMidSentence(usage));
  return titled && (given || isEveryday(key.form)) ? 'title' : 'noun';
}

/** `Hope is`, `Hope's` or `to Hope`, with a capital and no article. A heading shows nothing. */
function isBareName(usage: Usage, key: Spelling): boolean {
  const { form, letterCase, possessive } = usage.word.spelling;
  if (form !== key.form || letterCase !== 'capital' || DETERMINERS.has(usage.before)) return false;
  return possessive || isCapitalizedMidSentence(usage) || isFiniteVerb(usage.after) || usage.next?.gap === 'comma';
}

/** `The Rose`, `Hunters are`, or a text that opens with `A raven`. `The goddess of hope` is about no such thing. */
function isAboutThing({ word, before }: Usage, key: Spelling): boolean {
  const hasArticle = /^(?:a|an|the)$/.test(before);
  if (word.spelling.letterCase !== 'lower') return hasArticle || word.spelling.form !== key.form;
  return hasArticle && word.at <= 'The '.length;
}

/** Whether `he` or `she` comes before any other name does. That tells `Biscuit is a dog. He…` from `Magic is rare`. */
function describesPerson(entryText: string): boolean {
  const { words } = parseText(entryText);
  const pronoun = words.findIndex(({ spelling }) => /^(?:he|she|his|her|him)$/.test(spelling.form));
  return pronoun !== -1 && words.slice(1, pronoun).every(({ spelling }) => spelling.known);
}
