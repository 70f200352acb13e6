import { useState } from 'preact/hooks';
import { chatMessages, openChatKey } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import { isNativeId } from '../../../library/book-id';
import type { BookProps } from '../../../slots';
import { Button, IconButton } from '../../../ui/controls/button';
import { SelectField, SwitchField, TextArea, TextField } from '../../../ui/controls/fields';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice } from '../../../ui/display/notice';
import { CancelButton, DraftNotice } from '../../../ui/drafts/draft-notice';
import { useFormDraft } from '../../../ui/drafts/use-form-draft';
import { useTask } from '../../../ui/hooks/use-task';
import { entityTypes } from '../settings';
import type { StoryTracker } from '../story-tracker';
import { type EntryTask, generateEntry } from './generate';

type GeneratorPreset = Omit<EntryTask, 'request'> & { readonly name?: string };

/** A selection no longer than this is taken as the subject's name, unless it is a sentence. */
const NAME_LENGTH = 40;
const ENDS_SENTENCE = /[.!?。！？]["”」*]*$/;

export function openGenerator(tracker: StoryTracker, preset: GeneratorPreset): void {
  openDialog({ title: t`Write an entry`, content: (close) => <Generator {...{ tracker, preset, close }} /> });
}

export function generateFromChat(tracker: StoryTracker, messageId: number, selected: string): void {
  const isName = selected.length <= NAME_LENGTH && !ENDS_SENTENCE.test(selected);
  const text = isName ? (chatMessages()[messageId]?.mes ?? '') : selected;
  openGenerator(tracker, { name: isName ? selected : '', excerpt: { text, messageId } });
}

export function GenerateTool({ tracker, book }: BookProps & { tracker: StoryTracker }) {
  if (isNativeId(book.uuid)) return null;
  const open = () => openGenerator(tracker, { book: book.uuid });
  return (
    <IconButton variant="plain" icon="fa-feather-pointed" label={t`Have the model write an entry`} onClick={open} />
  );
}

/** Each book, and each selection in a message, has a draft of its own. */
function draftNameOf({ book = '', name, excerpt }: GeneratorPreset): string {
  const selection = excerpt
    ? `${openChatKey()}:${excerpt.messageId}:${name || excerpt.text.slice(0, NAME_LENGTH)}`
    : '';
  return `generate:${book}:${selection}`;
}

function Generator({ tracker, preset, close }: { tracker: StoryTracker; preset: GeneratorPreset; close(): void }) {
  const draft = useFormDraft(draftNameOf(preset), {
    type: '',
    name: preset.name ?? '',
    focus: '',
    text: preset.excerpt?.text ?? '',
  });
  const { type, name, focus, text } = draft.values;
  const [separate, setSeparate] = useState(false);
  const task = useTask();
  const types = entityTypes().map((known) => ({ value: known.name, label: known.name }));

  const write = (event: Event) => {
    event.preventDefault();
    if (task.busy) return;
    const request = { type, name: name.trim(), focus: focus.trim() };
    const excerpt = preset.excerpt && { ...preset.excerpt, text };
    void task.run(async (signal) => {
      const target = await generateEntry(tracker, { request, book: preset.book, excerpt, separate }, signal);
      draft.markSaved();
      close();
      if (preset.book !== undefined) tracker.app.windowLocation.value = { tab: 'books', ...target };
    });
  };

  return (
    <form class="rf-stack" onSubmit={write}>
      <DraftNotice draft={draft} />
      <div class="rf-grid">
        <TextField autofocus label={t`Name`} maxLength={200} {...draft.bind('name')} />
        <SelectField
          label={t`Type`}
          options={[{ value: '', label: t`Let the model choose` }, ...types]}
          {...draft.bind('type')}
        />
      </div>
      <TextArea rows={2} label={t`Focus`} hint={t`What the entry should dwell on.`} {...draft.bind('focus')} />
      {preset.excerpt && (
        <TextArea
          label={t`From the story`}
          hint={t`The entry goes into the campaign’s own book, and holds while this message is in the story.`}
          {...draft.bind('text')}
        />
      )}
      <SwitchField
        label={t`Always add a separate entry`}
        hint={t`Otherwise, if the subject has an entry already, that entry is amended.`}
        value={separate}
        onChange={setSeparate}
      />
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        {task.busy ? <Button onClick={task.cancel}>{t`Stop`}</Button> : <CancelButton draft={draft} close={close} />}
        <Button type="submit" variant="primary" busy={task.busy} disabled={(name + focus + text + type).trim() === ''}>
          {t`Write`}
        </Button>
      </div>
    </form>
  );
}
