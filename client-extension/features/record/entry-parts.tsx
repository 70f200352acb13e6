import { useState } from 'preact/hooks';
import type { Candidate } from '../../../shared/engine/indexed-book';
import { entryTitle } from '../../../shared/lore/entry';
import type { RecordedEntry } from '../../../shared/record/record';
import { t } from '../../host/translate';
import { IconButton } from '../../ui/controls/button';
import type { ObstacleWords } from '../../ui/wording/obstacle-words';
import { settingNamesIn } from '../../ui/wording/setting-names';
import { masksText, type RecordContext } from './record-context';
import { unplacedWords } from './unplaced-words';

export function ObstacleText({ why, remedy }: ObstacleWords) {
  return (
    <>
      <p>{why}</p>
      <p class="rf-lore-remedy">{remedy}</p>
    </>
  );
}

/** Why a recorded entry or addition did not reach the model, if it did not. */
export function UnplacedText({
  unplaced,
  position,
  current,
}: Pick<RecordedEntry, 'unplaced' | 'position'> & { readonly current?: Candidate }) {
  if (!unplaced) return null;
  const leftOut = { unplaced, position, outletName: current?.entry.outletName };
  return <ObstacleText {...unplacedWords(leftOut, settingNamesIn(current?.book.label))} />;
}

/** An entry's current content, collapsed. While entry text is hidden, it is not rendered at all. */
export function FoldedText({ candidate }: { readonly candidate: Candidate }) {
  const [open, setOpen] = useState(false);
  if (masksText().value || candidate.body === '') return null;
  return (
    <details class="rf-lore-text" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="rf-hint">{t`Text`}</summary>
      {open && <p>{candidate.body}</p>}
    </details>
  );
}

export function OpenEntryButton({
  candidate,
  context,
}: {
  readonly candidate: Candidate;
  readonly context: RecordContext;
}) {
  const { label } = candidate.book;
  return (
    <IconButton
      icon="fa-pen"
      label={label.native ? t`Open ${label.name} in World Info` : t`Edit ${entryTitle(candidate.entry)}`}
      onClick={() => context.openEntry(candidate)}
    />
  );
}
