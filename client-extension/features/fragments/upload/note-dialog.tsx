import { signal } from '@preact/signals';
import { routes } from '../../../../shared/contract/routes';
import { MAX_TITLE_LENGTH } from '../../../../shared/fragments/fragment';
import { DEFAULT_PASSAGES_PER_TURN } from '../../../../shared/fragments/progress';
import { randomId } from '../../../../shared/text/random-id';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { TextArea, TextField } from '../../../ui/controls/fields';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { FragmentStore } from '../fragment-store';
import { TurnSizeField } from '../manage/turn-size-field';
import { announceSealed } from './announce-sealed';

const BLANK = { title: '', text: '', chunksPerTurn: DEFAULT_PASSAGES_PER_TURN as number | null };

/** The note being written. It is kept until it is sealed, so that closing the dialog by accident loses nothing. */
const draft = signal(BLANK);
/** Changes only with an edit, so that pressing Seal again after a lost response stores no duplicate. */
let requestId: string | undefined;

export function openNoteDialog(store: FragmentStore): void {
  openDialog({ title: t`Write a note`, content: (close) => <NoteForm store={store} close={close} /> });
}

function NoteForm({ store, close }: { store: FragmentStore; close(): void }) {
  const { title, text, chunksPerTurn } = draft.value;
  const task = useTask();
  const edit = (change: Partial<typeof BLANK>) => {
    draft.value = { ...draft.peek(), ...change };
    requestId = randomId();
  };
  const seal = async () => {
    const body = { text, title: title.trim() || undefined, chunksPerTurn: chunksPerTurn ?? undefined, requestId };
    announceSealed(await store.app.backend.call(routes.createNote, { params: store.scopeRequest.params, body }));
    edit(BLANK);
    close();
  };
  return (
    <div class="rf-stack">
      <TextField
        autofocus
        label={t`Title`}
        hint={t`All that shows while the note is sealed.`}
        maxLength={MAX_TITLE_LENGTH}
        value={title}
        onChange={(title) => edit({ title })}
      />
      <TextArea label={t`Text`} rows={10} value={text} onChange={(text) => edit({ text })} />
      <TurnSizeField value={chunksPerTurn} onChange={(chunksPerTurn) => edit({ chunksPerTurn })} />
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={close}>{t`Close`}</Button>
        <Button variant="primary" icon="fa-lock" busy={task.busy} onClick={() => task.run(seal)}>{t`Seal`}</Button>
      </div>
    </div>
  );
}
