import { FILLER_WORDS } from '../fragments/search/english';
import { stem } from '../fragments/search/stem';
import { termsOf } from '../fragments/search/terms';
import { foldWord, spacedWordsOf } from '../fragments/search/words';

const MAX_CACHED_WORDS = 100_000;
const termsByWord = new Map<string, string>();

/** The stem of a word as it is written, or '' for a word that carries only grammar. */
export function termOfWord(written: string): string {
  const known = termsByWord.get(written);
  if (known !== undefined) return known;
  if (termsByWord.size >= MAX_CACHED_WORDS) termsByWord.clear();
  const folded = foldWord(written.replace(/['’](?:ll|ve|re|d|m)$/i, ''));
  const term = FILLER_WORDS.has(folded) || /n['’]t$/i.test(written) ? '' : stem(folded);
  termsByWord.set(written, term);
  return term;
}

/** The terms that a text is indexed by, repeats included: stems, or characters and their pairs. */
export function indexTerms(text: string): string[] {
  const terms =
    spacedWordsOf(text)?.map(termOfWord) ??
    termsOf(text).map(({ term, word }) => (word.unspaced ? term : termOfWord(word.text)));
  return terms.filter((term) => term !== '');
}
