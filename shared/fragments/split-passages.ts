import { cleanMarkdown } from '../text/markdown/clean-markdown';
import { unwrapLines } from '../text/markdown/unwrap-lines';
import { tidyText } from './tidy-text';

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

/** A line of dashes, with which an author ends a passage. */
export const BREAK = /^ {0,3}-{3,}[ \t]*$/m;
/** A heading that is underlined. Under exactly three dashes, the line is a passage's last instead. */
const UNDERLINED = /(?<=^|\n\n)([^\n#|>-][^\n]{0,80}(?<![.!?:,"”。]))\n(={3,}|-{4,})(?=\n|$)/g;
/** A line that only introduces or parts others: a heading, a bold line, or a rule of a table or a page. */
const LEAD_IN = /^(?:#{1,6} .*|\*\*[^*]{1,80}(?<![.!?])\*\*:?|[-*_=|: ]*)$/;
const TABLE_RULE_NEXT = /^\n\|? ?:?-{2}/;

/** Patterns for where a passage may end. Each has a penalty, which is added to its distance from the target length. */
type Boundaries = readonly (readonly [pattern: RegExp, penalty: number])[];

/** Sentence boundaries, in tiers. A later tier is tried only if no earlier one matches. */
const SENTENCE_BOUNDARIES: readonly Boundaries[] = [
  [
    // Before a heading.
    [/\S(?=\n{1,2}#{1,6} )/gu, -0.3],
    [new RegExp(String.raw`(?:${STOP}|${WIDE_STOP})(?=\n\n)`, 'gu'), 0],
    [new RegExp(String.raw`${STOP}${NOT_A_STOP}(?=\s{1,8}[^\s\p{Ll}])(?! +\|)|${WIDE_STOP}`, 'gu'), 0.25],
    // The end of a Markdown table's row, which is preferred to the end of a sentence inside the row.
    [/(?<!-:? ?)\|(?=\n(?:\n|\|(?! ?:?-)))/g, 0],
    // Before an item of a list or a row of a table.
    [/[^\s:](?=\n(?:[-*+•|] |\d{1,3}[.)] |[^\n|]{1,40} \| ))/gu, 0.75],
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

const lastLineOf = (text: string) => text.slice(text.lastIndexOf('\n') + 1);
const hasOnlyLeadIns = (text: string) => text.split('\n').every((line) => LEAD_IN.test(line));

/** What it costs to end a passage where its Markdown is incomplete: in or after a heading, or inside any other element. */
function markdownPenalty(ahead: string, length: number): number {
  const passage = ahead.slice(0, length);
  const line = lastLineOf(passage);
  if (LEAD_IN.test(line) || TABLE_RULE_NEXT.test(ahead.slice(length, length + LOOKAHEAD)))
    return Number.POSITIVE_INFINITY;
  const marks = line.match(/(?<!^ *|\\)\*+|^\*+(?! )|\b_|_\b/g)?.length ?? 0;
  const fences = passage.match(/^```/gm)?.length ?? 0;
  const next = ahead.slice(length, length + 2);
  const cutsTableOrItem = next === '\n|' || (next.startsWith(' ') && /^ *(?:[-*+]|\d+\.) /.test(line));
  const cutsRow = line.startsWith('|') && !next.startsWith('\n');
  return 3 * ((marks % 2) + Number(cutsRow)) + (fences % 2) + (cutsTableOrItem ? 0.5 : 0);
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
        if (length > MAX_PASSAGE_LENGTH || cost >= best.cost) continue;
        const fullCost = cost + markdownPenalty(ahead, length);
        if (fullCost < best.cost) best = { length, cost: fullCost };
      }
    }
    if (best.length > 0) break;
  }
  return best.length;
}

function wholeCharacters(ahead: string): number {
  return ahead.slice(0, MAX_PASSAGE_LENGTH).replace(/\p{Cs}$/u, '').length;
}

function nextLength(ahead: string, left: number, target: number): number {
  if (left <= Math.min(MAX_PASSAGE_LENGTH, target * 1.5)) return left;
  const sentences = bestBoundary(SENTENCE_BOUNDARIES, ahead, left, target);
  if (sentences > 0) return sentences;
  if (left <= MAX_PASSAGE_LENGTH) return left;
  // Nothing but headings lies ahead if no boundary is allowed.
  return bestBoundary(FALLBACK_BOUNDARIES, ahead, left, target) || wholeCharacters(ahead);
}

function splitSection(section: string, target: number): string[] {
  const nextWord = /\S/g;
  const passages: string[] = [];
  for (let found = nextWord.exec(section); found; found = nextWord.exec(section)) {
    const left = section.length - found.index;
    const ahead = section.slice(found.index, found.index + MAX_PASSAGE_LENGTH + LOOKAHEAD);
    const length = nextLength(ahead, left, target);
    passages.push(ahead.slice(0, length).trimEnd());
    nextWord.lastIndex = found.index + length;
  }
  return passages;
}

/** Headings that end a section go with the text before them. They never go back over a break, which would spoil them. */
function withLastHeadingsJoined(passages: string[]): string[] {
  const ending = passages.slice(-2).join('\n\n');
  const endsInHeadings = /^#/.test(passages.at(-1) ?? '') && hasOnlyLeadIns(passages.at(-1) ?? '');
  return endsInHeadings && ending.length <= MAX_PASSAGE_LENGTH ? [...passages.slice(0, -2), ending] : passages;
}

/** A title that stands alone before a break goes with the text after it. */
function textsBetweenBreaks(text: string): string[] {
  const sections: string[] = [];
  let waiting: string[] = [];
  for (const part of text.split(BREAK).map((between) => between.trim())) {
    if (part === '') continue;
    waiting.push(part);
    if (part.startsWith('#') && hasOnlyLeadIns(part)) continue;
    sections.push(waiting.join('\n\n'));
    waiting = [];
  }
  return waiting.length > 0 ? [...sections, waiting.join('\n\n')] : sections;
}

/**
 * Splits clean Markdown into the passages that turns reveal: at each line of `---`, and then at sentence ends where it
 * can. Only those lines and white space are dropped.
 */
export function splitPassages(text: string): string[] {
  const target = targetLengthFor(text.trim().length);
  return textsBetweenBreaks(text).flatMap((section) => withLastHeadingsJoined(splitSection(section, target)));
}

/** The passages of a text as it was typed or extracted. They hold no hidden comment and no link's address. */
export function passagesOfText(source: string): string[] {
  const prose = tidyText(cleanMarkdown(tidyText(source))).replace(
    UNDERLINED,
    (_heading, title: string, line: string) => `${line.startsWith('=') ? '#' : '##'} ${title}`,
  );
  return splitPassages(unwrapLines(prose));
}
