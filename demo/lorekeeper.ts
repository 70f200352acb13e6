import { maxBy } from 'lodash-es';
import { weighQuery } from '../shared/fragments/search/query';
import { termsOf } from '../shared/fragments/search/terms';

const LABEL =
  'This answer is from a script, not a model: it only quotes. Connect a model under API Connections for a real one.';
const MAX_QUOTED = 2;

const REQUEST = /You are the Lorekeeper\b.*?^Passages:$(?<passages>.*)^Question: (?<question>.*)/ms;
const PASSAGE = /^\[(\d+)\] .*\n((?:>.*\n)+)/gm;

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** The sentence that shares the most search terms with the question. */
function nearestSentence(passage: string, question: string): string {
  const asked = weighQuery(question);
  const nearness = (sentence: string) => {
    const terms = new Set(termsOf(sentence).map(({ term }) => term));
    return asked.filter(({ term }) => terms.has(term)).length;
  };
  const prose = passage.replace(/^>/gm, '').replace(/\s+/g, ' ');
  const all = [...sentences.segment(prose)].map(({ segment }) => segment.trim());
  return maxBy(all, nearness) ?? '';
}

/** Quotes and cites the best passages of the Lorekeeper's prompt. `undefined` for any other prompt. */
export function answerAsLorekeeper(prompt: string): string | undefined {
  const { passages, question } = REQUEST.exec(prompt)?.groups ?? {};
  if (passages === undefined || question === undefined) return undefined;
  const quotes = [...passages.matchAll(PASSAGE)]
    .slice(0, MAX_QUOTED)
    .map(([, number, text = '']) => `“${nearestSentence(text, question)}” [${number}]`);
  return [`The archive says: ${quotes.join(' ')}`, `*${LABEL}*`].join('\n\n');
}
