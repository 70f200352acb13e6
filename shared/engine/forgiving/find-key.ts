import { union } from 'lodash-es';
import { boundedCache } from '../collections/bounded-cache';
import type { KeyResult, KeySearch, ScannedText } from '../keys/key-search';
import type { KeyMatch, Leniency } from '../verdict';
import { type KeyRole, MEANS_KEY, roleOf } from './key-role';
import { compareWords, wordsOfKey } from './key-words';
import { isAmbiguousSlip } from './misspelling';
import { type ParsedText, type ParsedWord, parseText, type Spelling } from './parsed-text';
import { isCapitalizedMidSentence, isUsedAsVerb, usageAt } from './usage';

/** A run of words that has the key's form, whatever it means there. */
interface Occurrence {
  readonly parsed: ParsedText;
  readonly index: number;
  readonly seen: KeyMatch;
  readonly kind: Leniency['kind'] | 'same';
}

const keyWordsOf = boundedCache(100_000, wordsOfKey);
const parses = new WeakMap<ScannedText, ParsedText>();

/** A deep scan reads more text than `parseText` remembers, and would otherwise parse all of it again for every key. */
function parse(part: ScannedText): ParsedText {
  const parsed = parses.get(part) ?? parseText(part.text);
  parses.set(part, parsed);
  return parsed;
}

/** Looks for a key as a reader would. `isOtherName` tells a name in its own right from a misspelling of the key. */
export function findKey(search: KeySearch, isOtherName: (word: Spelling) => boolean): KeyResult {
  const { key, candidate, texts } = search;
  const keyWords = keyWordsOf(key);
  const [first] = keyWords;
  const exact = search.findExactly();
  const role =
    first && keyWords.length === 1 && !first.spelling.possessive ? roleOf(first.spelling, candidate.body) : undefined;
  if (!first || (exact && !role)) return { seen: exact };

  let lenient: KeyResult | undefined;
  let overruled: KeyMatch | undefined;
  for (const part of texts) {
    const parsed = parse(part);
    const exactHere = exact && search.findExactly(part);
    const found = parsed.isEnglish ? occurrences(keyWords, part, search.caseSensitive, isOtherName) : [];
    const meant = found.filter((occurrence) => meansKey(occurrence, role, keyWords.length));
    const plain = meant.find(({ kind }) => kind === 'same' || kind === 'possessive');
    if (exactHere && plain) return { seen: plain.seen };
    // Where Match Whole Words is off, `Sword` is still in `longsword`, but the name `Rose` is not in `prose`.
    const insideWord = found.length === 0 && role !== 'name' && role !== 'acronym';
    if (exactHere && (!parsed.isEnglish || insideWord)) return { seen: exactHere };
    if (exactHere && meant[0]) return { seen: meant[0].seen };
    if (meant[0]) lenient ??= asLenient(key, meant[0]);
    if (exactHere) overruled ??= found[0]?.seen ?? exactHere;
  }
  return lenient ?? { leniency: overruled && { key, words: overruled.words, kind: 'everyday-word' } };
}

function asLenient(key: string, { seen, kind }: Occurrence): KeyResult {
  return { seen, leniency: { key, words: seen.words, kind: kind === 'same' ? 'punctuation' : kind } };
}

function meansKey({ parsed, index, kind }: Occurrence, role: KeyRole | undefined, keyLength: number): boolean {
  if (keyLength > 1 || (kind === 'spelling' && role !== 'name')) return true;
  const usage = usageAt(parsed, index);
  // `hopes` and `roses` are never the person, though `the Roses` may be her family.
  if (role === 'name' && (kind === 'plural' || kind === 'singular' || kind === 'ending'))
    return isCapitalizedMidSentence(usage);
  if (role) return MEANS_KEY[role](usage);
  // `she guides my hand` is no plural of `guide`. A word that is not in the list has only one meaning.
  return kind === 'ending' || kind === 'same' || !usage.word.spelling.known || !isUsedAsVerb(usage);
}

function occurrences(
  keyWords: readonly ParsedWord[],
  part: ScannedText,
  caseSensitive: boolean,
  isOtherName: (word: Spelling) => boolean,
): Occurrence[] {
  const { text, origin } = part;
  const parsed = parse(part);
  const { words, byRoot, unknown } = parsed;
  const { root, form } = (keyWords[0] as ParsedWord).spelling;
  const slips = unknown.filter((index) => words[index]?.spelling.form[0] === form[0]);
  const found: Occurrence[] = [];
  for (const index of slips.length > 0 ? union(byRoot.get(root), slips) : (byRoot.get(root) ?? [])) {
    const { at } = words[index] as ParsedWord;
    const run = words.slice(index, index + keyWords.length);
    const kind = compareRun(run, keyWords, caseSensitive);
    if (kind === undefined || (kind === 'spelling' && !isPlausibleSlip(run, keyWords, isOtherName))) continue;
    const last = run.at(-1) as ParsedWord;
    const end = kind === 'possessive' ? last.end : last.at + last.spelling.written.length;
    found.push({ parsed, index, kind, seen: { origin, at, words: text.slice(at, end) } });
  }
  return found;
}

/** A word is not taken for a misspelling if it is another name or, with no phrase around it, may be another word. */
function isPlausibleSlip(
  run: readonly ParsedWord[],
  keyWords: readonly ParsedWord[],
  isOtherName: (word: Spelling) => boolean,
) {
  return run.every(({ spelling }, at) => {
    const key = (keyWords[at] as ParsedWord).spelling;
    if (spelling.known || spelling.form === key.form) return true;
    return !isOtherName(spelling) && (run.length > 1 || !isAmbiguousSlip(spelling.form, key.form));
  });
}

/** The greatest difference between a run of words and a key's, or `undefined` if they are not the same phrase. */
function compareRun(
  run: readonly ParsedWord[],
  keyWords: readonly ParsedWord[],
  caseSensitive: boolean,
): Occurrence['kind'] | undefined {
  if (run.length < keyWords.length) return undefined;
  let greatest: Occurrence['kind'] = 'same';
  for (const [at, keyWord] of keyWords.entries()) {
    const { spelling, gap } = run[at] as ParsedWord;
    if (at > 0 && gap !== 'space' && gap !== 'hyphen' && gap !== keyWord.gap) return undefined;
    if (caseSensitive && spelling.letterCase !== keyWord.spelling.letterCase) return undefined;
    const kind = compareWords(spelling, keyWord.spelling, keyWords.length > 1);
    if (kind === undefined || (kind === 'spelling' && greatest === 'spelling')) return undefined;
    if (kind === 'spelling' || greatest === 'same') greatest = kind;
  }
  return greatest;
}
