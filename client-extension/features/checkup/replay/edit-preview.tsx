import { isEqual, pick } from 'lodash-es';
import { useState } from 'preact/hooks';
import { type EditEffects, editEffects } from '../../../../shared/checkup/replay/edit-effects';
import { countReplies } from '../../../../shared/checkup/replay/scan-replies';
import { translatedList } from '../../../../shared/errors/message';
import { type Entry, type EntryFields, newEntry } from '../../../../shared/lore/entry';
import type { App } from '../../../app';
import { withReplaySetup } from '../../../generation/scan/replay-setup';
import { chatMessages } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import { holderOf, nativeNameOf } from '../../../library/book-id';
import { isInOpenChat } from '../../../library/book-uses';
import type { EntryProps } from '../../../slots';
import { Button } from '../../../ui/controls/button';
import { PagedList } from '../../../ui/controls/paged';
import { ErrorNotice } from '../../../ui/display/notice';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { useTask } from '../../../ui/hooks/use-task';
import { changeEntries } from '../entry-writes';
import { lineBefore } from './line-before';
import { PlaybackControl, usePlayback } from './playback';
import { currentBasis, type ReplayBasis, StaleNotice } from './replay-basis';
import { repliesLabel } from './replies-label';
import './replay.css';

type FieldName = keyof EntryFields;

/** The fields whose change counts as an edit. Dragging a table row changes only `displayIndex`. */
const FIELDS = Object.keys(newEntry(0)).filter((name) => name !== 'uid' && name !== 'displayIndex') as FieldName[];

const differing = (one: Entry, other: Entry): FieldName[] => FIELDS.filter((name) => !isEqual(one[name], other[name]));

/** Shows how the edits made since the entry's form opened would change the open chat's replies. */
export function EditPreview({ app, book, entry }: EntryProps & { readonly app: App }) {
  const [before] = useState(entry);
  const [compared, setCompared] = useState<{ entry: Entry; effects: EditEffects; basis: ReplayBasis }>();
  const playback = usePlayback();
  const isNew = before.content === '' && before.key.length === 0;
  if (differing(before, entry).length === 0 || countReplies(chatMessages()) === 0) return null;

  const id = holderOf([book], book.uuid);
  const labelId = nativeNameOf(id) ?? id;
  const compare = () =>
    playback.start((signal, onProgress) =>
      withReplaySetup(app, { signal, extraBook: id }, async (setup) => {
        const basis = await currentBasis(app, { book: labelId, uid: entry.uid });
        const copy = setup.input.books.find((active) => active.book.label.id === labelId)?.book;
        const effects = copy && (await editEffects(setup, { book: copy, before, after: entry }, onProgress));
        setCompared(effects && { entry, effects, basis });
      }),
    );
  const isActive = isInOpenChat(app.library, id);
  const effects = compared && differing(compared.entry, entry).length === 0 ? compared.effects : undefined;
  return (
    <section class="rf-card rf-stack" aria-label={t`Your edit, in the open chat`}>
      <h3>{t`Your edit, in the open chat`}</h3>
      <p class="rf-hint">
        {t`Replays the chat with this entry as it was when you opened it, and as it is now.`}{' '}
        {!isActive && t`The chat does not use this book, so it is played as if it did.`}
      </p>
      <PlaybackControl playback={playback} label={t`Show the replies it changes`} onStart={compare} />
      {effects && compared && <StaleNotice app={app} basis={compared.basis} />}
      {effects && <Effects effects={effects} />}
      {!isNew && <RevertButton {...{ app, book, entry, before }} />}
    </section>
  );
}

function Effects({ effects: { replies, changed, reworded } }: { readonly effects: EditEffects }) {
  return (
    <div>
      <p role="status">
        {changed.length === 0
          ? t`The same entries fire in every reply.`
          : t`It changes which entries fire in ${changed.length} of ${repliesLabel(replies)}.`}{' '}
        {reworded.length > 0 && t`In ${repliesLabel(reworded.length)} it fires either way, with its new text or place.`}
      </p>
      <PagedList items={changed} first={5}>
        {({ messageId, gained, lost }) => (
          <li key={messageId}>
            <p class="rf-hint rf-truncate">
              <strong>{t`Reply #${messageId}`}</strong> {lineBefore(chatMessages(), messageId)}
            </p>
            {gained.length > 0 && <p class="rf-replay-gained">{t`Gains ${translatedList(gained)}`}</p>}
            {lost.length > 0 && <p class="rf-replay-lost">{t`Loses ${translatedList(lost)}`}</p>}
          </li>
        )}
      </PagedList>
    </div>
  );
}

function RevertButton({ app, book, entry, before }: EntryProps & { readonly app: App; readonly before: Entry }) {
  const task = useTask();
  const id = holderOf([book], book.uuid);
  const { value: opened } = useLoaded(() => app.library.open(id), [id]);
  const stored = opened?.value.entries.find(({ uid }) => uid === entry.uid);
  // An edit that is still being saved would overwrite the restored values.
  const isSaved = stored !== undefined && differing(stored, entry).length === 0;
  const fields = differing(before, entry);
  const change = { uid: entry.uid, from: pick(entry, fields), to: pick(before, fields) };
  const putBack = () => task.run(() => changeEntries(app, id, [change]));
  return (
    <>
      <div class="rf-row">
        <Button icon="fa-rotate-left" disabled={!isSaved} busy={task.busy} onClick={putBack}>
          {t`Put it back as it was`}
        </Button>
        <span class="rf-hint">{t`Your edit stays in the entry's history.`}</span>
      </div>
      <ErrorNotice error={task.error} />
    </>
  );
}
