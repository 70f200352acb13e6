import type { AnswerSource } from '../../../../shared/fragments/lorekeeper';

export type AnswerPart = AnswerSource | { readonly text: string; readonly emphasis?: 'strong' | 'em' };

/** Matches a citation such as `[1, 3]`, or the Markdown emphasis that models write unasked. */
const MARKUP = /(\[\d{1,3}(?:\s?[,;]\s?\d{1,3}){0,20}\]|\*\*[^*[\n]{1,200}\*\*|\*[^*[\s][^*[\n]{0,200}\*)/;

/** Splits an answer into text, emphasis and citations. Other markup, and a number that matches no source, stay text. */
export function answerParts(answer: string, sources: readonly AnswerSource[]): AnswerPart[] {
  return answer.split(MARKUP).flatMap((text, index): AnswerPart[] => {
    if (index % 2 === 0) return text === '' ? [] : [{ text }];
    if (text.startsWith('**')) return [{ text: text.slice(2, -2), emphasis: 'strong' }];
    if (text.startsWith('*')) return [{ text: text.slice(1, -1), emphasis: 'em' }];
    return (text.match(/\d+/g) ?? []).map(
      (named) => sources.find(({ number }) => number === Number(named)) ?? { text: `[${named}]` },
    );
  });
}
