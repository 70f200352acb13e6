import { isCommon } from '../../engine/forgiving/common-words';
import {
  AUXILIARIES,
  CONJUNCTIONS,
  IRREGULAR_PASTS,
  isGivenName,
  PREPOSITIONS,
} from '../../engine/forgiving/word-classes';
import { isFamiliar } from '../../engine/forgiving/word-list';
import { FILLER_WORDS } from '../search/english';
import { isCapitalised, looksLikeName, type Word, withoutPossessive } from '../search/words';
import { type Clause, followsAbbreviation } from './clauses';
import {
  CAPITALISED_NON_NAMES,
  PARTICLES,
  PLACE_PREPOSITIONS,
  TITLES,
  VAGUE_ROLES,
  VERBS_OF_PEOPLE,
} from './name-words';

/** A longer run of capitals is a heading. */
const MAX_WORDS = 5;
const ACRONYM = /^\p{Lu}{2,}['’]?s$/u;
const PART_OF_DOCUMENT = /^(?:table|section|chapter|rule|page|list)s?$/;

/** A run of capitalised words, with the counts of how a text uses it. */
export interface NameCandidate {
  readonly label: string;
  /** Folded. */
  readonly words: readonly string[];
  uses: number;
  /** In the middle of a sentence, where only a name has a capital. */
  midSentence: number;
  /** In mid-sentence and as a noun. `Wet` in "the Wet season" only describes one. */
  asNoun: number;
  /** As a noun after "the". */
  afterThe: number;
  /** As a noun after "at", "in" and the like. */
  asPlace: number;
  /** After "named", before "said" and the like, or as a possessive with no article. */
  asPerson: number;
  inHeading: number;
}

const isNameWord = (word: Word): boolean =>
  isCapitalised(word) &&
  /\p{Ll}/u.test(word.text) &&
  !ACRONYM.test(word.text) &&
  !/['’](?:ll|d|ve|re|m|t)$/.test(word.text) &&
  !FILLER_WORDS.has(word.folded) &&
  !CAPITALISED_NON_NAMES.has(word.folded);

const isPossessive = (word: Word) => withoutPossessive(word) !== word.text;

/** The index of the next word of the name that has reached `at`, past any "of the" or initial. */
function nextNameWord(words: readonly Word[], first: number, at: number): number | undefined {
  for (let next = at + 1; next <= at + 3; next++) {
    const [before, word] = [words[next - 1] as Word, words[next]];
    if (!word || isPossessive(before) || !(/^[ -]$/.test(word.gap) || followsAbbreviation(word, before))) break;
    if (isNameWord(word)) return next;
    const isInitial = /^\p{Lu}$/u.test(word.text) && words[next + 1]?.gap === '. ';
    // "Mara of Gullhaven" is two names, and "House of Burgesses" is one.
    const takesOf = at === first && isFamiliar(before.folded);
    const isParticle = PARTICLES.has(word.text) && (word.text !== 'of' || takesOf);
    if (!(isInitial || isParticle || (word.text === 'the' && before.text === 'of'))) break;
  }
  return undefined;
}

/** Whether a sentence's first word is the start of a name, and not just a word with a capital before one. */
const opensName = ({ folded }: Word) =>
  TITLES.has(folded) ||
  isGivenName(folded) ||
  !(isCommon(folded) || (isFamiliar(folded) && /(?:ly|ing|ed)$/.test(folded)));

/** Whether the run before `next` is a part of the rules, as in "the Hub Terrain table" and "Fair (+2)". */
const marksGameTerm = (next: Word | undefined) =>
  next !== undefined && (PART_OF_DOCUMENT.test(next.text) || /[+−]$/.test(next.gap));

/** The capitalised runs of a clause, each as the index of its first word and of its last. */
function runsIn({ words, isProse }: Clause): [number, number][] {
  const runs: [number, number][] = [];
  for (let first = 0; first < words.length; first++) {
    const word = words[first] as Word;
    if (!isNameWord(word)) continue;
    let last = first;
    // "Ask Thrale" has no word in lower case, and yet is no title.
    const isTitle = !isProse && isFamiliar(words[first + 1]?.folded ?? '');
    const mayGoOn = isTitle || (first > 0 && looksLikeName(word)) || opensName(word);
    for (let next = nextNameWord(words, first, last); mayGoOn && next; next = nextNameWord(words, first, last))
      last = next;
    if (last - first < MAX_WORDS && !marksGameTerm(words[last + 1])) runs.push([first, last]);
    first = last;
  }
  return runs;
}

/** Whether the word after a name leaves it standing as a noun: a verb or a small word does, and another noun does not. */
function leavesNoun(next: Word | undefined): boolean {
  if (next?.gap !== ' ') return next?.gap !== '-';
  const classes = [FILLER_WORDS, PREPOSITIONS, CONJUNCTIONS, AUXILIARIES, IRREGULAR_PASTS];
  return classes.some((words) => words.has(next.folded)) || /(?:ed|ly|ing)$/.test(next.folded);
}

function count(candidate: NameCandidate, { words, isProse, isHeading }: Clause, first: number, last: number): void {
  const [before, start, end, next] = [words[first - 1], words[first] as Word, words[last] as Word, words[last + 1]];
  const isMidSentence = isProse && before !== undefined && looksLikeName(start);
  const isNoun = isMidSentence && (isPossessive(end) || leavesNoun(next));
  const acts = isPossessive(end) || (next?.gap === ' ' && VERBS_OF_PEOPLE.has(next.folded));
  const isIntroduced = before?.folded === 'named';
  candidate.uses++;
  if (isMidSentence) candidate.midSentence++;
  if (isNoun) candidate.asNoun++;
  if (before?.folded === 'the' && isProse && (isNoun || last > first)) candidate.afterThe++;
  if (isNoun && PLACE_PREPOSITIONS.has(before.folded)) candidate.asPlace++;
  if (isProse && (acts || isIntroduced) && !start.afterArticle) candidate.asPerson++;
  if (isHeading) candidate.inHeading++;
}

const NO_USES = { uses: 0, midSentence: 0, asNoun: 0, afterThe: 0, asPlace: 0, asPerson: 0, inHeading: 0 };

/** The capitalised runs of a document, by key. */
export function candidatesIn(clauses: readonly Clause[]): Map<string, NameCandidate> {
  const candidates = new Map<string, NameCandidate>();
  for (const clause of clauses) {
    for (const [first, last] of runsIn(clause)) {
      const run = clause.words.slice(first, last + 1);
      const words = run.map(({ folded }) => folded);
      const key = words.join(' ');
      const candidate = candidates.get(key) ?? { label: spellingOf(run), words, ...NO_USES };
      candidates.set(key, candidate);
      count(candidate, clause, first, last);
    }
  }
  return candidates;
}

export const spellingOf = (run: readonly Word[]): string =>
  run.map((word, at) => (at > 0 ? word.gap : '') + withoutPossessive(word)).join('');

/** The lower-case words that stand for a tale's nameless characters, such as "the giant" who speaks and "the queen". */
export function rolesIn(clauses: readonly Clause[]): Set<string> {
  const proof = new Map<string, number>();
  for (const { words } of clauses) {
    words.forEach((word, at) => {
      if (words[at - 1]?.folded !== 'the' || !/^\p{Ll}/u.test(word.text) || VAGUE_ROLES.has(word.folded)) return;
      const speaks = [words[at + 1]?.gap === ' ' && words[at + 1], words[at - 1]?.gap === ' ' && words[at - 2]].some(
        (verb) => verb && VERBS_OF_PEOPLE.has(verb.folded),
      );
      const weight = speaks ? 2 : Number(TITLES.has(word.folded));
      if (weight > 0 && leavesNoun(words[at + 1])) proof.set(word.folded, (proof.get(word.folded) ?? 0) + weight);
    });
  }
  return new Set([...proof].flatMap(([word, weight]) => (weight >= 4 ? word : [])));
}
