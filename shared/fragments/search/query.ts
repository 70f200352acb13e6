import { EVERYDAY_WORDS, FILLER_WORDS, FRAMING_WORDS } from './english';
import { stem } from './stem';
import { type Term, termsOf } from './terms';
import { looksLikeName } from './words';

export interface QueryTerm extends Term {
  /** From 0 to 1: how much it says of the subject, before its rarity is known. */
  readonly weight: number;
  /** A stop word, which is searched for only if the query has nothing else. */
  readonly filler: boolean;
  /** Too common to show that two texts share a subject. */
  readonly everyday: boolean;
  /** Other terms that count as this one, such as its right spelling. */
  readonly variants?: readonly string[];
}

/** Bounds the work of a search. A longer query keeps its last terms, which in a story are the newest. */
const MAX_TERMS = 64;

const FRAMING = new Set(FRAMING_WORDS.map(stem));
const EVERYDAY = new Set([...EVERYDAY_WORDS, ...FRAMING_WORDS].map(stem));
const CONTRACTION = /^(?:i|you|he|she|it|we|they|that|there|who|what)['’](?:m|re|ve|ll|d)$|n['’]t$/i;
/** Characters that carry the grammar of Chinese or Japanese. */
export const PARTICLE = /[\p{sc=Hiragana}的了是在吗嗎呢吧谁誰什么麼哪里裡怎为為何和与與我你他她它们們这這那有个個]/u;

function weighWord(found: Term): QueryTerm {
  if (CONTRACTION.test(found.word.text)) return { ...found, weight: 0.4, filler: true, everyday: true };
  // "Will" and "May" are also names.
  const filler =
    FILLER_WORDS.has(found.word.folded) && !(looksLikeName(found.word) && /^.\p{Ll}/u.test(found.word.text));
  const everyday = FILLER_WORDS.has(found.word.folded) || EVERYDAY.has(found.term);
  return { ...found, weight: FRAMING.has(found.term) ? 0.4 : everyday ? 0.8 : 1, filler, everyday };
}

/** A pair of characters counts in full. A single one counts only where it stands alone between particles. */
function weighCharacters(found: Term, inPair: ReadonlySet<number>): QueryTerm {
  const isPair = found.term !== found.word.folded;
  const particle = PARTICLE.test(found.term);
  const filler = !isPair && (particle || inPair.has(found.position));
  return { ...found, weight: particle ? 0.15 : 1, filler, everyday: particle };
}

/** The terms of a plain-text query, each once and in order. Nothing in a query is syntax. */
export function weighQuery(text: string): QueryTerm[] {
  const found = termsOf(text);
  const pairs = found.filter(({ term, word }) => word.unspaced && term !== word.folded && !PARTICLE.test(term));
  const inPair = new Set(pairs.flatMap(({ position }) => [position, position + 1]));
  const all = found.map((term) => (term.word.unspaced ? weighCharacters(term, inPair) : weighWord(term)));
  const significant = all.filter(({ filler }) => !filler);
  const byTerm = new Map<string, QueryTerm>();
  for (const one of significant.length > 0 ? significant : all) {
    const earlier = byTerm.get(one.term);
    // A name stays one, though it later starts a sentence.
    if (!earlier || !looksLikeName(earlier.word)) byTerm.set(one.term, one);
  }
  const distinct = [...byTerm.values()];
  return (distinct.length > MAX_TERMS ? distinct.filter(({ everyday }) => !everyday) : distinct).slice(-MAX_TERMS);
}

/** A follow-up question's terms, plus those of what it refers to at half their weight. */
export function withContext(query: readonly QueryTerm[], context: readonly QueryTerm[]): QueryTerm[] {
  const own = query.filter(({ filler }) => !filler);
  const borrowed = context.filter(({ term, filler }) => !filler && !own.some((mine) => mine.term === term));
  return [...own, ...borrowed.map((term) => ({ ...term, weight: term.weight / 2 }))];
}
