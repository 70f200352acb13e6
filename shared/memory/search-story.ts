import { termsOf } from '../fragments/search/terms';
import type { IndexedPassage, StoryIndex } from './story-index';
import { termOfWord } from './terms';
import { weightedTerms, wordsToFind } from './topic';

/** The passages that have any of the query's words, or the query as it was typed. Best first. */
export function searchStory({ texts, passages }: StoryIndex, query: string): IndexedPassage[] {
  const typed = query.trim().toLowerCase();
  if (typed === '') return [];
  const scores = texts.scores(weightedTerms(wordsToFind(query)));
  return passages
    .map((passage) => ({ passage, score: scores[passage.id] ?? 0, exact: passage.text.toLowerCase().includes(typed) }))
    .filter(({ score, exact }) => score > 0 || exact)
    .map(({ passage, score, exact }) => ({ passage, score: exact ? score * 2 + 0.01 : score }))
    .sort((one, other) => other.score - one.score)
    .map(({ passage }) => passage);
}

/** The words that a text shares with a query, as the text writes them: "willow" for "willows". Longest first. */
export function wordsFound(text: string, query: string): string[] {
  const wanted = new Set(wordsToFind(query).map(({ term }) => term));
  const found = termsOf(text).flatMap(({ term, word }) => {
    if (word.unspaced) return wanted.has(term) ? term : [];
    return wanted.has(termOfWord(word.text)) ? word.text : [];
  });
  return [...new Set(found)].sort((one, other) => other.length - one.length);
}
