const SHORTEST_AIM = 200;
export const LONGEST_CHUNK = 1200;
/** A chunk shorter than this is made only where the sentences leave no choice. */
const STUB = 120;
/** Enough of the text past a possible end to tell whether a sentence ends there. */
const LOOKAHEAD = 16;

const STOP = String.raw`[.!?…؟।۔።։]["'”’»›“)\]*_]{0,4}`;
const WIDE_STOP = '[。！？｡](?![。！？])[」』”’）】》]{0,3}';
const NOT_A_STOP = String.raw`(?<!(?:^|[\s("“])(?:\p{Lu}|Mrs?|Ms|Dr|St|Mt|Prof|Capt|Lt|Sgt|Col|Gen|Rev|vs|e\.g|i\.e)\.|(?:^|\n)\d{1,3}\.)`;

/** Places where a chunk may end, each with a handicap that is weighed against the distance from the aim. */
type Edges = readonly (readonly [pattern: RegExp, handicap: number])[];

/** A later row is tried only where no earlier one offers an end. */
const EDGES: readonly Edges[] = [
  [
    [new RegExp(String.raw`(?:${STOP}|${WIDE_STOP})(?=\n\n)`, 'gu'), 0],
    [new RegExp(String.raw`${STOP}${NOT_A_STOP}(?=\s{1,8}[^\s\p{Ll}])|${WIDE_STOP}`, 'gu'), 0.25],
    // Without a stop, this is often a heading, which belongs with what follows.
    [/\S(?=\n\n)/gu, 1.5],
  ],
  [[new RegExp(String.raw`${STOP}(?=\s)`, 'gu'), 0]],
  [[/\S(?=\n)/gu, 0]],
  [[/[,;:](?=\s)|[，、；：]/gu, 0]],
  [[/\S(?=\s)/gu, 0]],
  [[/[^\u200d](?=[^\p{M}\u200d])/gu, 0]],
];

/** Grows with the root of the length, so that a letter takes several turns and a book does not take thousands. */
function aimFor(length: number): number {
  return Math.min(LONGEST_CHUNK, Math.max(SHORTEST_AIM, 5 * Math.sqrt(length)));
}

/** The length of the chunk that `ahead` starts with, when `left` characters remain in all. */
function bestLength(ahead: string, left: number, aim: number): number {
  for (const edges of EDGES) {
    let best = { length: 0, cost: Number.POSITIVE_INFINITY };
    for (const [pattern, handicap] of edges) {
      for (const match of ahead.matchAll(pattern)) {
        const length = match.index + match[0].length;
        if (length > LONGEST_CHUNK) break;
        const stubby = length < STUB || (length < left && left - length < STUB);
        const cost = Math.abs(length - aim) / aim + handicap + (stubby ? 2 : 0);
        if (cost < best.cost) best = { length, cost };
      }
    }
    if (best.length > 0) return best.length;
  }
  return LONGEST_CHUNK;
}

/** Cuts text into the chunks that turns reveal, at sentence edges where it has any. Only white space is dropped. */
export function chunkText(text: string): string[] {
  const whole = text.trim();
  const aim = aimFor(whole.length);
  const nextWord = /\S/g;
  const chunks: string[] = [];
  for (let found = nextWord.exec(whole); found; found = nextWord.exec(whole)) {
    const left = whole.length - found.index;
    const ahead = whole.slice(found.index, found.index + LONGEST_CHUNK + LOOKAHEAD);
    // The end of the text is an edge like the end of any paragraph.
    const length = bestLength(left <= LONGEST_CHUNK ? `${ahead}\n\n` : ahead, left, aim);
    chunks.push(ahead.slice(0, length).trimEnd());
    nextWord.lastIndex = found.index + length;
  }
  return chunks;
}
