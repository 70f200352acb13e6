import { useState } from 'preact/hooks';
import { chatMessages } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import type { BookProps } from '../../../slots';
import { Button, IconButton } from '../../../ui/controls/button';
import { SelectField, TextArea, TextField } from '../../../ui/controls/fields';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import { entityTypes } from '../settings';
import type { StoryTracker } from '../story-tracker';
import { type EntryTask, generateEntry } from './generate';

type GeneratorPreset = Omit<EntryTask, 'request'> & { readonly name?: string };

/** A selection no longer than this is taken as the subject's name. */
const NAME_LENGTH = 40;

export function openGenerator(tracker: StoryTracker, preset: GeneratorPreset): void {
  openDialog({ title: t`Write an entry`, content: (close) => <Generator {...{ tracker, preset, close }} /> });
}

export function generateFromChat(tracker: StoryTracker, messageId: number, selected: string): void {
  const isName = selected.length <= NAME_LENGTH && !/[.!?]$/.test(selected);
  const text = isName ? (chatMessages()[messageId]?.mes ?? '') : selected;
  openGenerator(tracker, { name: isName ? selected : '', excerpt: { text, messageId } });
}

export function GenerateTool({ tracker, book }: BookProps & { tracker: StoryTracker }) {
  if (book.link !== null) return null;
  const open = () => openGenerator(tracker, { book: book.uuid });
  return (
    <IconButton variant="plain" icon="fa-feather-pointed" label={t`Have the model write an entry`} onClick={open} />
  );
}

function Generator({ tracker, preset, close }: { tracker: StoryTracker; preset: GeneratorPreset; close(): void }) {
  const [type, setType] = useState('');
  const [name, setName] = useState(preset.name ?? '');
  const [focus, setFocus] = useState('');
  const [text, setText] = useState(preset.excerpt?.text ?? '');
  const task = useTask();
  const types = entityTypes().map((known) => ({ value: known.name, label: known.name }));

  const write = (event: Event) => {
    event.preventDefault();
    if (task.busy) return;
    const request = { type, name: name.trim(), focus: focus.trim() };
    const excerpt = preset.excerpt && { ...preset.excerpt, text };
    void task.run(async (signal) => {
      const target = await generateEntry(tracker, { request, book: preset.book, excerpt }, signal);
      close();
      if (preset.book !== undefined) tracker.app.windowLocation.value = { tab: 'books', ...target };
    });
  };

  return (
    <form class="rf-stack" onSubmit={write}>
      <div class="rf-grid">
        <TextField autofocus label={t`Name`} maxLength={200} value={name} onChange={setName} />
        <SelectField
          label={t`Type`}
          options={[{ value: '', label: t`Let the model choose` }, ...types]}
          value={type}
          onChange={setType}
        />
      </div>
      <TextArea rows={2} label={t`Focus`} hint={t`What the entry should dwell on.`} value={focus} onChange={setFocus} />
      {preset.excerpt && (
        <TextArea
          label={t`From the story`}
          hint={t`The entry goes into the campaign’s own book, and holds while this message is in the story.`}
          value={text}
          onChange={setText}
        />
      )}
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={task.busy ? task.cancel : close}>{task.busy ? t`Stop` : t`Cancel`}</Button>
        <Button type="submit" variant="primary" busy={task.busy} disabled={(name + focus + text + type).trim() === ''}>
          {t`Write`}
        </Button>
      </div>
    </form>
  );
}
