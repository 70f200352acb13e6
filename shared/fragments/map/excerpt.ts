import { escapeRegExp, minBy, sortBy } from 'lodash-es';
import { plainPassage } from '../plain-passage';

/** A piece of an excerpt. Joined, they are a run of the passage's plain text, with "…" where something is left out. */
export interface ExcerptPart {
  readonly text: string;
  readonly isName: boolean;
}

const SENTENCE_END = /(?<!\b(?:Mrs?|Ms|Dr|St|\p{Lu}))[.!?]["'”’)]*\s+(?=\P{Ll})|[。！？]|\n(?=\n|[^\n]* \| )/gu;
/** Between two names that are further apart than this many characters, the sentences are left out. */
const MAX_GAP = 160;
const EMPTY_CELLS = /(?<=^|\| ) ?\| /gm;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

function patternOf(spellings: readonly string[], flags: string): RegExp {
  const alternatives = sortBy(spellings, ({ length }) => -length).map((spelling) => {
    const words = escapeRegExp(spelling).replace(/[\s-]+/g, '[\\s-]+');
    return UNSPACED.test(spelling) ? words : `(?<![\\p{L}\\p{N}])${words}(?![\\p{L}\\p{N}])`;
  });
  return new RegExp(alternatives.join('|'), `gu${flags}`);
}

/** Where a name stands. Its own case is preferred, so that "the Wood" is not taken for firewood. */
function placesOf(text: string, spellings: readonly string[]): { start: number; end: number }[] {
  const exact = [...text.matchAll(patternOf(spellings, ''))];
  const found = exact.length > 0 ? exact : [...text.matchAll(patternOf(spellings, 'i'))];
  return found.map(({ 0: name, index }) => ({ start: index, end: index + name.length }));
}

/** The sentences of a passage in which one name stands, or two stand closest. Each name is given as its spellings. */
export function sentencesWithNames(passage: string, names: readonly (readonly string[])[]): ExcerptPart[] {
  const text = plainPassage(passage).replace(EMPTY_CELLS, '');
  const [ones = [], others = ones] = names.map((spellings) => placesOf(text, spellings));
  const edges = [0, ...[...text.matchAll(SENTENCE_END)].map(({ 0: end, index }) => index + end.length), text.length];
  const sentenceAt = (at: number) => ({
    start: edges.findLast((edge) => edge <= at) ?? 0,
    end: edges.find((edge) => edge > at) ?? text.length,
  });
  const pairs = ones.flatMap((one) =>
    others.map((other) => ({
      first: sentenceAt(Math.min(one.start, other.start)),
      last: sentenceAt(Math.max(one.start, other.start)),
      isHeading: one === other && text.slice(one.end).startsWith('\n\n'),
    })),
  );
  const closest = minBy(pairs, ({ first, last, isHeading }) => last.start - first.start + Number(isHeading));
  if (!closest) return [{ text, isName: false }];
  const { first, isHeading } = closest;
  const last = isHeading ? sentenceAt(first.end + 1) : closest.last;
  const runs = last.start - first.end > MAX_GAP ? [first, last] : [{ start: first.start, end: last.end }];
  const places = sortBy([...new Set([...ones, ...others])], 'start');
  return runs.flatMap(({ start, end }, run) => {
    const parts: ExcerptPart[] = run > 0 ? [{ text: '… ', isName: false }] : [];
    let at = start;
    for (const place of places) {
      if (place.start < at || place.end > end) continue;
      parts.push({ text: text.slice(at, place.start), isName: false });
      parts.push({ text: text.slice(place.start, place.end), isName: true });
      at = place.end;
    }
    return [...parts, { text: text.slice(at, end), isName: false }];
  });
}
