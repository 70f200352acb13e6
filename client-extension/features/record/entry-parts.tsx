import { useState } from 'preact/hooks';
import { type Candidate, refOf } from '../../../shared/engine/indexed-book';
import type { SteerMode } from '../../../shared/engine/scan-input';
import { type EntryRef, entryKey } from '../../../shared/engine/verdict';
import { entryTitle } from '../../../shared/lore/entry';
import type { RecordedEntry } from '../../../shared/record/record';
import { steerModeOf } from '../../generation/plan/chat-steering';
import { steerEntry, stopSteering } from '../../generation/plan/steer-entry';
import { reportFailure } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { IconButton } from '../../ui/controls/button';
import { unplacedAdvice } from './advice/advice';
import { AdviceView } from './advice/advice-view';
import { FalseConditions } from './decorated-words';
import { type EntryActions, masksText } from './record-context';

/** Why a recorded entry, or a part of its text, did not reach the model. */
export function UnplacedText({
  unplaced,
  position,
  falseConditions,
  current,
  actions,
}: Pick<RecordedEntry, 'unplaced' | 'position' | 'falseConditions'> & {
  readonly current?: Candidate;
  readonly actions: EntryActions;
}) {
  return (
    <>
      <FalseConditions falseConditions={falseConditions} />
      {unplaced && <AdviceView advice={unplacedAdvice(unplaced, position, current)} actions={actions} />}
    </>
  );
}

/** An entry's current content, collapsed. While entry text is hidden, it is not rendered at all. */
export function FoldedText({ candidate }: { readonly candidate: Candidate }) {
  const [open, setOpen] = useState(false);
  if (masksText().value || candidate.body === '') return null;
  return (
    <details class="rf-lore-text" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="rf-hint">{t`Content`}</summary>
      {open && <p>{candidate.body}</p>}
    </details>
  );
}

/** Pin, mute and edit. */
export function EntryButtons({
  candidate,
  actions,
}: {
  readonly candidate: Candidate;
  readonly actions: EntryActions;
}) {
  const title = entryTitle(candidate.entry);
  const ref = refOf(candidate);
  const toggle = (mode: SteerMode) =>
    reportFailure(steerModeOf(ref) === mode ? stopSteering(ref) : steerEntry(candidate, mode));
  const mode = steerModeOf(ref);
  return (
    <div class="rf-lore-buttons">
      <IconButton
        icon="fa-thumbtack"
        label={t`Pin ${title} in this chat`}
        aria-pressed={mode === 'pinned'}
        data-focus-key={`pinned ${entryKey(ref)}`}
        onClick={() => toggle('pinned')}
      />
      <IconButton
        icon="fa-volume-xmark"
        label={t`Mute ${title} in this chat`}
        aria-pressed={mode === 'muted'}
        data-focus-key={`muted ${entryKey(ref)}`}
        onClick={() => toggle('muted')}
      />
      <IconButton icon="fa-pen" label={t`Edit ${title}`} onClick={() => actions.openEntry(candidate)} />
    </div>
  );
}

/** Ends the pin or mute of an entry that is not among the chat's books any more. */
export function StopSteeringButton({ entry, title }: { readonly entry: EntryRef; readonly title: string }) {
  const mode = steerModeOf(entry);
  if (!mode) return null;
  const label = mode === 'pinned' ? t`Unpin ${title}` : t`Unmute ${title}`;
  return <IconButton icon="fa-xmark" label={label} onClick={() => reportFailure(stopSteering(entry))} />;
}
