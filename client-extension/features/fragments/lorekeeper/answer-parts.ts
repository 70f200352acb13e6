import { type AnswerSource, CITATION } from '../../../../shared/fragments/lorekeeper';

export type AnswerPart = AnswerSource | { readonly text: string; readonly emphasis?: 'strong' | 'em' };

/** The Markdown emphasis that models write unasked. */
const EMPHASIS = /\*\*[^*[\n]{1,200}\*\*|\*[^*[\s][^*[\n]{0,200}\*/;
const MARKUP = new RegExp(`(${CITATION.source}|${EMPHASIS.source})`);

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
