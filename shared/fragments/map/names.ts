import { FILLER_WORDS } from '../search/english';
import { isEveryday } from '../search/query';
import { stem } from '../search/stem';
import {
  fold,
  isCapitalised,
  looksLikeName,
  spacedWordsOf,
  type Word,
  withoutPossessive,
  wordsOf,
} from '../search/words';

const MAX_WORDS_IN_NAME = 8;
/** A longer run of capitals is a heading. */
const MAX_WORDS_IN_PROPER_NAME = 4;

/** A key that is the same for every spelling of a name, whatever its case and accents. Empty if it has no words. */
export function nameKey(name: string): string {
  const words = spacedWordsOf(name)?.map(fold) ?? wordsOf(name).map(({ folded }) => folded);
  return words.filter(Boolean).join(' ').replace(/^the /, '');
}

/** Finds many names in a text at once, as whole words. */
export function nameFinder(keys: Iterable<string>): (words: readonly Word[]) => Set<string> {
  /** Every leading run of a name's words, and whether that run is a whole name too. */
  const starts = new Map<string, boolean>();
  for (const key of keys) {
    const words = key.split(' ');
    if (words.length > MAX_WORDS_IN_NAME) continue;
    for (let length = 1; length <= words.length; length++) {
      const start = words.slice(0, length).join(' ');
      starts.set(start, length === words.length || starts.get(start) === true);
    }
  }
  return (words) => {
    const found = new Set<string>();
    words.forEach(({ folded }, index) => {
      let next = index + 1;
      for (let run = folded; starts.has(run); run += ` ${words[next++]?.folded}`) {
        if (starts.get(run)) found.add(run);
      }
    });
    return found;
  };
}

const isPartOfName = (word: Word) => isCapitalised(word) && /\p{Ll}/u.test(word.text) && !FILLER_WORDS.has(word.folded);
const isOrdinary = (word: Word) => isEveryday({ word, term: stem(word.folded) });

function capitalisedRuns(words: readonly Word[]): Word[][] {
  const runs: Word[][] = [];
  let lineIsProse = false;
  words.forEach((word, index) => {
    // A name runs on over the end of a wrapped line, but not from one item of a list to the next.
    const isClose = /^[ -]$/.test(word.gap) || (word.gap === '\n' && lineIsProse);
    if (word.gap.includes('\n')) lineIsProse = false;
    lineIsProse ||= /^\p{Ll}/u.test(word.text) && !FILLER_WORDS.has(word.folded);
    if (!isPartOfName(word)) return;
    const run = runs.at(-1);
    const before = words[index - 1];
    const joins = before && run?.at(-1) === before && isClose && withoutPossessive(before) === before.text;
    if (joins) run?.push(word);
    else runs.push([word]);
  });
  return runs;
}

/** The first word of each row of a numbered table, as in "2 Ransacked tomb". */
function rowOpeners(words: readonly Word[]): Set<Word> {
  const numbersRow = (word: Word | undefined) =>
    word !== undefined && /^\d+$/.test(word.text) && (word === words[0] || word.gap.includes('\n'));
  return new Set(words.filter((_, index) => numbersRow(words[index - 1])));
}

/** Drops a run's first word if it may be capitalised only because it starts a sentence or a table row. */
function withoutOpener(run: readonly Word[], opensRow: ReadonlySet<Word>): readonly Word[] {
  const [first] = run;
  if (!first || (looksLikeName(first) && !opensRow.has(first))) return run;
  return run.length === 1 || isOrdinary(first) || /(?:ly|ing)$/.test(first.folded) ? run.slice(1) : run;
}

/** The proper names in a text, recognised by their capitals. */
export function properNames(words: readonly Word[]): string[] {
  const alsoLowerCase = new Set(words.filter((word) => !isCapitalised(word)).map(({ folded }) => folded));
  const endsHeading = new Set(words.filter((_, index) => words[index + 1]?.gap.startsWith('\n\n')));
  const isName = (run: readonly Word[]) =>
    run.length <= MAX_WORDS_IN_PROPER_NAME &&
    run.some((word) => run.length > 1 || !(isOrdinary(word) || alsoLowerCase.has(word.folded))) &&
    !run.some((word) => endsHeading.has(word));
  const opensRow = rowOpeners(words);
  return capitalisedRuns(words)
    .map((run) => withoutOpener(run, opensRow))
    .filter(isName)
    .map((run) =>
      run.map((word, index) => (index > 0 ? word.gap.replace('\n', ' ') : '') + withoutPossessive(word)).join(''),
    );
}
