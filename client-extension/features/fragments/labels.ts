import type { EarnedTurns } from '../../../shared/fragments/earned-turns';
import type { Fragment, FragmentKind, Passage } from '../../../shared/fragments/fragment';
import type { Certainty } from '../../../shared/fragments/progress';
import { t } from '../../host/translate';
import type { Tone } from '../../ui/theme/tone';
import { turnsLabel } from '../../ui/wording/labels';

export const KIND_ICONS: Readonly<Record<FragmentKind, string>> = {
  document: 'fa-file-lines',
  image: 'fa-image',
  audio: 'fa-headphones',
  note: 'fa-note-sticky',
};

export const CERTAINTY_TONES: Readonly<Record<Certainty, Tone>> = {
  sealed: 'neutral',
  speculative: 'warning',
  partial: 'info',
  confirmed: 'success',
};

export function kindName(kind: FragmentKind): string {
  return { document: t`Document`, image: t`Image`, audio: t`Recording`, note: t`Written note` }[kind];
}

export function certaintyName(certainty: Certainty): string {
  return { sealed: t`sealed`, speculative: t`speculative`, partial: t`partial`, confirmed: t`confirmed` }[certainty];
}

export const certaintyHint = (): string =>
  t`A fragment is speculative once begun, partial past a third, and confirmed past two thirds. The model is told how sure it is.`;

/** As in "Clarity and Chaos (partial, 45%)", in the user's language. Prompts and scripts get `citationLabel`. */
export function citationName({ title, certainty, percent }: Passage): string {
  return `${title} (${certaintyName(certainty)}, ${percent}%)`;
}

export const passagesLabel = (count: number) => (count === 1 ? t`1 passage` : t`${count} passages`);

export function progressLine({ revealedChunks, totalChunks, turnsLeft }: Fragment): string {
  if (turnsLeft === 0) return totalChunks === 1 ? t`Its one passage is open` : t`All ${totalChunks} passages open`;
  return t`${revealedChunks} of ${passagesLabel(totalChunks)} · ${turnsLabel(turnsLeft)} to go`;
}

export function nextTurnLine({ repliesPerTurn, replies }: EarnedTurns): string {
  const left = Math.max(1, (repliesPerTurn ?? 0) - replies);
  return left === 1 ? t`The next reply earns a reveal.` : t`${left} more replies earn a reveal.`;
}
