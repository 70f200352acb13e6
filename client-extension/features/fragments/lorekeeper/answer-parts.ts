import type { AnswerSource } from '../../../../shared/fragments/lorekeeper';

export type AnswerPart = AnswerSource | { readonly text: string; readonly stress?: 'strong' | 'em' };

/** A citation such as `[1, 3]`, or the asterisks that models write whether asked to or not. */
const MARKED = /(\[\d{1,3}(?:\s?[,;]\s?\d{1,3}){0,20}\]|\*\*[^*[\n]{1,200}\*\*|\*[^*[\s][^*[\n]{0,200}\*)/;

/** Splits an answer for showing. A number that was never retrieved stays text, as does all other markup. */
export function answerParts(answer: string, sources: readonly AnswerSource[]): AnswerPart[] {
  return answer.split(MARKED).flatMap((text, index): AnswerPart[] => {
    if (index % 2 === 0) return text === '' ? [] : [{ text }];
    if (text.startsWith('**')) return [{ text: text.slice(2, -2), stress: 'strong' }];
    if (text.startsWith('*')) return [{ text: text.slice(1, -1), stress: 'em' }];
    return (text.match(/\d+/g) ?? []).map(
      (named) => sources.find(({ number }) => number === Number(named)) ?? { text: `[${named}]` },
    );
  });
}
