import { sortBy } from 'lodash-es';
import { plainWords } from '../entities/words';
import { CLAUSE_BREAK } from './rejoin';
import { type Span, sentenceChecksum, sentencesIn } from './sentences';

interface Word extends Span {
  readonly plain: string;
}

/** In scripts without spaces, each character counts as a word. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const WORD = new RegExp(String.raw`${UNSPACED}|\d+(?:[.,]\d+)+|(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}])+`, 'gu');
const FILLER =
  /^(?:an?|the|and|or|but|is|are|was|were|has|have|had|of|in|on|at|to|by|for|with|s?he|it|they|his|her|its|their|s|[的了是はがのをにでと])$/;

/** An edited sentence must keep this share of the quote's words, and this share of those that carry its meaning. */
const MIN_SHARE = { all: 0.6, telling: 0.5 };
/** Words that begin alike, such as "lives" and "lived", count as the same word. */
const STEM_LENGTH = 4;

function wordsIn(text: string, offset = 0): Word[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    plain: plainWords(word),
    start: offset + index,
    end: offset + index + word.length,
  }));
}

const stemOf = ({ plain }: Word) => plain.slice(0, STEM_LENGTH);

/**
 * Where the text has the quote's words in a row, whatever their case and punctuation. Of several places, one that is a
 * whole sentence is meant before one inside a sentence, and then one that is spelled exactly so.
 */
export function findQuote(text: string, quote: string): Span | undefined {
  const wanted = wordsIn(quote);
  const quoteAt = (start: number) =>
    start >= 0 && text.startsWith(quote, start) ? { start, end: start + quote.length } : undefined;
  const [firstWanted] = wanted;
  if (!firstWanted) return quoteAt(text.indexOf(quote));

  const words = wordsIn(text);
  const places = words.flatMap(({ start }, at) => {
    const last = words[at + wanted.length - 1];
    if (!last || !wanted.every(({ plain }, n) => words[at + n]?.plain === plain)) return [];
    return { start, end: last.end, exact: quoteAt(start - firstWanted.start) };
  });
  const sentences = places.length > 1 ? sentencesIn(text).map(({ text, start }) => wordsIn(text, start)) : [];
  const starts = new Set(sentences.map((sentence) => sentence[0]?.start));
  const ends = new Set(sentences.map((sentence) => sentence.at(-1)?.end));
  const isInside = ({ start, end }: Span) => !starts.has(start) || !ends.has(end);
  const [best] = sortBy(places, isInside, ({ exact }) => !exact);
  return best && (best.exact ?? { start: best.start, end: best.end });
}

export interface QuoteContext {
  /** The title of the entry. Its words say nothing about which sentence is meant. */
  readonly title: string;
  /** The checksums of the entry's sentences when it was quoted, if they are known. */
  readonly seen?: readonly number[];
}

/**
 * Looks for what a quoted sentence has been edited into. `deleted` means that the text has no new sentence, so nothing
 * has taken its place. `lost` means that something may have, and it cannot be told what.
 */
export function followQuote(text: string, quote: string, { title, seen }: QuoteContext): Span | 'deleted' | 'lost' {
  const edited = sentencesIn(text).filter((sentence) => !seen?.includes(sentenceChecksum(sentence.text)));
  if (edited.length === 0) return 'deleted';

  const words = wordsIn(quote);
  const capitalised = words.filter(({ start }) => /\p{Lu}/u.test(quote.charAt(start)));
  const names = new Set([...wordsIn(title), ...capitalised].map(stemOf));
  const meaningful = words.filter(({ plain }) => !FILLER.test(plain));
  const unnamed = meaningful.filter((word) => !names.has(stemOf(word)));
  const telling = unnamed.length > 0 ? unnamed : meaningful;

  const candidates = edited.map((sentence) => {
    const stems = new Set(wordsIn(sentence.text).map(stemOf));
    const has = (word: Word) => stems.has(stemOf(word));
    const share = (of: readonly Word[]) => of.filter(has).length / of.length;
    // Without `seen`, a sentence that says the same of someone else may have been there all along.
    const isSameSubject = seen !== undefined || capitalised.every(has);
    const isClose = isSameSubject && share(words) >= MIN_SHARE.all && share(telling) >= MIN_SHARE.telling;
    return { sentence, has, isClose };
  });
  const [match, rival] = candidates.filter(({ isClose }) => isClose);
  if (!match || rival) return 'lost';
  // The sentence may have been split, with the rest of its meaning now in another.
  const missing = telling.filter((word) => !match.has(word));
  if (seen && candidates.some(({ has }) => missing.some(has))) return 'lost';

  const { start, end } = clausesWith(match.sentence.text, new Set(telling.map(stemOf)));
  return { start: match.sentence.start + start, end: match.sentence.start + end };
}

/** From the first to the last clause that has one of these words. What the author added in other clauses is kept. */
function clausesWith(sentence: string, stems: ReadonlySet<string>): Span {
  const breaks = [...sentence.matchAll(CLAUSE_BREAK)];
  const starts = [0, ...breaks.map(({ 0: gap, index }) => index + gap.length)];
  const struck = starts
    .map((start, n) => wordsIn(sentence.slice(start, breaks[n]?.index), start))
    .filter((words) => words.some((word) => stems.has(stemOf(word))))
    .flat();
  return { start: struck[0]?.start ?? 0, end: struck.at(-1)?.end ?? sentence.length };
}
