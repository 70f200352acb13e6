const SHORTEST_AIM = 200;
export const MAX_PASSAGE_LENGTH = 1200;
/** A chunk shorter than this is made only where the sentences leave no choice. */
const STUB = 120;
/** Enough of the text past a possible end to tell whether a sentence ends there. */
const LOOKAHEAD = 16;

const STOP = String.raw`[.!?…؟।۔።։]["'”’»›“)\]*_]{0,4}`;
const WIDE_STOP = '[。！？｡](?![。！？])[」』”’）】》]{0,3}';
const SHORTENED = String.raw`(?:^|[\s("“])(?:\p{Lu}|Mrs?|Ms|Dr|St|Mt|Prof|Capt|Lt|Sgt|Col|Gen|Rev|vs|e\.g|i\.e)\.`;
/** Opens a line or a table's cell, behind any indent or Markdown marks. */
const NUMBERING = String.raw`(?:^|[\n|])[ \t#>*_-]{0,12}(?:\d{1,3}\.){1,4}[*_]{0,3}`;
const NOT_A_STOP = `(?<!${SHORTENED}|${NUMBERING})`;

/** Places where a chunk may end, each with a handicap that is weighed against the distance from the aim. */
type Edges = readonly (readonly [pattern: RegExp, handicap: number])[];

/** A later row is tried only where no earlier one offers an end. */
const SENTENCE_EDGES: readonly Edges[] = [
  [
    [new RegExp(String.raw`(?:${STOP}|${WIDE_STOP})(?=\n\n)`, 'gu'), 0],
    [new RegExp(String.raw`${STOP}${NOT_A_STOP}(?=\s{1,8}[^\s\p{Ll}])(?! +\|)|${WIDE_STOP}`, 'gu'), 0.25],
    // A row of a Markdown table is kept whole before a sentence in it is.
    [/(?<!-:? ?)\|(?=\n(?:\n|\|(?! ?:?-)))/g, 0],
    // Before an item of a list or a row of a table.
    [/[^\s:](?=\n(?:[-*•|] |\d{1,3}[.)] |[^\n|]{1,40} \| ))/gu, 0.75],
    // Without a stop, this is often a heading, which belongs with what follows.
    [/\S(?=\n\n)/gu, 1.5],
  ],
  // Text typed without capitals, and then verse and other short lines.
  [[new RegExp(String.raw`[.!?]${NOT_A_STOP}(?=\s)`, 'gu'), 0]],
  [[/\S(?=\n\P{Ll})/gu, 0]],
];

/** For a sentence that is longer than any chunk may be: a clause, a word, a character. */
const LAST_RESORTS: readonly Edges[] = [
  [[/[,;:](?=\s)|[，、；：]/gu, 0]],
  [[/\S(?=\s)/gu, 0]],
  [[/[^\u200d](?=[^\p{M}\u200d])/gu, 0]],
  [[/./gsu, 0]],
];

/** Grows with the root of the length, so that a letter takes several turns and a book does not take thousands. */
function aimFor(length: number): number {
  return Math.min(MAX_PASSAGE_LENGTH, Math.max(SHORTEST_AIM, 5 * Math.sqrt(length)));
}

/** How far into `ahead` its best edge lies, when `left` characters remain in all. 0 where it has none. */
function bestEdge(rows: readonly Edges[], ahead: string, left: number, aim: number): number {
  let best = { length: 0, cost: Number.POSITIVE_INFINITY };
  for (const edges of rows) {
    for (const [pattern, handicap] of edges) {
      for (const match of ahead.matchAll(pattern)) {
        const length = match.index + match[0].length;
        const cost = Math.abs(length - aim) / aim + handicap + (Math.min(length, left - length) < STUB ? 2 : 0);
        if (length <= MAX_PASSAGE_LENGTH && cost < best.cost) best = { length, cost };
      }
    }
    if (best.length > 0) break;
  }
  return best.length;
}

function nextLength(ahead: string, left: number, aim: number): number {
  if (left <= Math.min(MAX_PASSAGE_LENGTH, aim * 1.5)) return left;
  const sentences = bestEdge(SENTENCE_EDGES, ahead, left, aim);
  if (sentences > 0) return sentences;
  return left <= MAX_PASSAGE_LENGTH ? left : bestEdge(LAST_RESORTS, ahead, left, aim);
}

/** Cuts text into the chunks that turns reveal, at sentence edges where it has any. Only white space is dropped. */
export function splitPassages(text: string): string[] {
  const whole = text.trim();
  const aim = aimFor(whole.length);
  const nextWord = /\S/g;
  const chunks: string[] = [];
  for (let found = nextWord.exec(whole); found; found = nextWord.exec(whole)) {
    const left = whole.length - found.index;
    const ahead = whole.slice(found.index, found.index + MAX_PASSAGE_LENGTH + LOOKAHEAD);
    const length = nextLength(ahead, left, aim);
    chunks.push(ahead.slice(0, length).trimEnd());
    nextWord.lastIndex = found.index + length;
  }
  return chunks;
}
