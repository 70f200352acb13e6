const MIN_TARGET_LENGTH = 200;
export const MAX_PASSAGE_LENGTH = 1200;
/** A passage shorter than this is made only where the sentences leave no choice. */
const SHORT_PASSAGE = 120;
/** How many characters past a possible end are needed to tell whether a sentence ends there. */
const LOOKAHEAD = 16;

const STOP = String.raw`[.!?…؟।۔።։]["'”’»›“)\]*_]{0,4}`;
const WIDE_STOP = '[。！？｡](?![。！？])[」』”’）】》]{0,3}';
const ABBREVIATION = String.raw`(?:^|[\s("“])(?:\p{Lu}|Mrs?|Ms|Dr|St|Mt|Prof|Capt|Lt|Sgt|Col|Gen|Rev|vs|e\.g|i\.e)\.`;
/** A number such as "2.1." at the start of a line or a table cell, after any indent or Markdown marks. */
const NUMBERING = String.raw`(?:^|[\n|])[ \t#>*_-]{0,12}(?:\d{1,3}\.){1,4}[*_]{0,3}`;
const NOT_A_STOP = `(?<!${ABBREVIATION}|${NUMBERING})`;

/** Patterns for where a passage may end. Each has a penalty, which is added to its distance from the target length. */
type Boundaries = readonly (readonly [pattern: RegExp, penalty: number])[];

/** Sentence boundaries, in tiers. A later tier is tried only if no earlier one matches. */
const SENTENCE_BOUNDARIES: readonly Boundaries[] = [
  [
    [new RegExp(String.raw`(?:${STOP}|${WIDE_STOP})(?=\n\n)`, 'gu'), 0],
    [new RegExp(String.raw`${STOP}${NOT_A_STOP}(?=\s{1,8}[^\s\p{Ll}])(?! +\|)|${WIDE_STOP}`, 'gu'), 0.25],
    // The end of a Markdown table's row, which is preferred to the end of a sentence inside the row.
    [/(?<!-:? ?)\|(?=\n(?:\n|\|(?! ?:?-)))/g, 0],
    // Before an item of a list or a row of a table.
    [/[^\s:](?=\n(?:[-*•|] |\d{1,3}[.)] |[^\n|]{1,40} \| ))/gu, 0.75],
    // A paragraph that ends without punctuation is often a heading, which belongs with what follows.
    [/\S(?=\n\n)/gu, 1.5],
  ],
  // Text typed without capitals, and then verse and other short lines.
  [[new RegExp(String.raw`[.!?]${NOT_A_STOP}(?=\s)`, 'gu'), 0]],
  [[/\S(?=\n\P{Ll})/gu, 0]],
];

/** Boundaries inside a sentence that is longer than a passage may be: a clause, then a word, then a character. */
const FALLBACK_BOUNDARIES: readonly Boundaries[] = [
  [[/[,;:](?=\s)|[，、；：]/gu, 0]],
  [[/\S(?=\s)/gu, 0]],
  [[/[^\u200d](?=[^\p{M}\u200d])/gu, 0]],
  [[/./gsu, 0]],
];

/**
 * The passage length to aim for. It grows with the square root of the text's length, so that a letter takes several
 * turns and a book does not take thousands.
 */
function targetLengthFor(length: number): number {
  return Math.min(MAX_PASSAGE_LENGTH, Math.max(MIN_TARGET_LENGTH, 5 * Math.sqrt(length)));
}

/** The offset of the best boundary in `ahead`, or 0 if it has none. `left` is the length of all the remaining text. */
function bestBoundary(tiers: readonly Boundaries[], ahead: string, left: number, target: number): number {
  let best = { length: 0, cost: Number.POSITIVE_INFINITY };
  for (const boundaries of tiers) {
    for (const [pattern, penalty] of boundaries) {
      for (const match of ahead.matchAll(pattern)) {
        const length = match.index + match[0].length;
        const cost =
          Math.abs(length - target) / target + penalty + (Math.min(length, left - length) < SHORT_PASSAGE ? 2 : 0);
        if (length <= MAX_PASSAGE_LENGTH && cost < best.cost) best = { length, cost };
      }
    }
    if (best.length > 0) break;
  }
  return best.length;
}

function nextLength(ahead: string, left: number, target: number): number {
  if (left <= Math.min(MAX_PASSAGE_LENGTH, target * 1.5)) return left;
  const sentences = bestBoundary(SENTENCE_BOUNDARIES, ahead, left, target);
  if (sentences > 0) return sentences;
  return left <= MAX_PASSAGE_LENGTH ? left : bestBoundary(FALLBACK_BOUNDARIES, ahead, left, target);
}

/** Splits text into the passages that turns reveal, at sentence ends where it can. Only white space is dropped. */
export function splitPassages(text: string): string[] {
  const whole = text.trim();
  const target = targetLengthFor(whole.length);
  const nextWord = /\S/g;
  const passages: string[] = [];
  for (let found = nextWord.exec(whole); found; found = nextWord.exec(whole)) {
    const left = whole.length - found.index;
    const ahead = whole.slice(found.index, found.index + MAX_PASSAGE_LENGTH + LOOKAHEAD);
    const length = nextLength(ahead, left, target);
    passages.push(ahead.slice(0, length).trimEnd());
    nextWord.lastIndex = found.index + length;
  }
  return passages;
}
