import { useState } from 'preact/hooks';
import type { MediaReader } from '../../../host/models/media-reader';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { SelectField, TextArea } from '../../../ui/controls/fields';
import { type AnswerCallbacks, ask } from '../../../ui/dialogs/ask';

export type Medium = 'image' | 'audio' | 'document';

/** Where a file's text comes from: a service that will read the file, or the text that the user typed. */
type TextSource = MediaReader | string;

/** Asks before a file goes to any service. Resolves to `undefined` if the user cancels. */
export function askForTextSource(filename: string, medium: Medium, readers: readonly MediaReader[]) {
  return ask<TextSource>(filename, (replies) => <TextSourceForm medium={medium} readers={readers} {...replies} />);
}

interface TextSourceFormProps extends AnswerCallbacks<TextSource> {
  readonly medium: Medium;
  readonly readers: readonly MediaReader[];
}

function TextSourceForm({ medium, readers, accept, cancel }: TextSourceFormProps) {
  const [reader, setReader] = useState(readers[0]);
  if (!reader) return <TypedTextForm medium={medium} accept={accept} cancel={cancel} />;
  return (
    <div class="rf-stack">
      <p>
        {medium === 'image'
          ? t`This image will be sent to ${reader.name} to be described.`
          : t`This recording will be sent to ${reader.name} to be transcribed.`}
      </p>
      <p class="rf-hint">{t`What comes back is sealed unseen. The service may charge for it.`}</p>
      {readers.length > 1 && (
        <SelectField
          label={t`Send it to`}
          value={reader}
          options={readers.map((value) => ({ value, label: value.name }))}
          onChange={setReader}
        />
      )}
      <div class="rf-actions">
        <Button onClick={cancel}>{t`Cancel`}</Button>
        <Button onClick={() => setReader(undefined)}>{t`Type it myself`}</Button>
        <Button autofocus variant="primary" onClick={() => accept(reader)}>{t`Send`}</Button>
      </div>
    </div>
  );
}

function TypedTextForm({ medium, accept, cancel }: Omit<TextSourceFormProps, 'readers'>) {
  const [text, setText] = useState('');
  const [label, hint] = {
    image: [t`What the image shows`, t`Image Captioning, or a chat model that sees images, can write this for you.`],
    audio: [t`What is heard`, t`KoboldCpp, OpenAI, Groq, Mistral or ElevenLabs can write this for you, once set up.`],
    document: [t`What it says`, t`Turns reveal this text. The file itself opens with the last one.`],
  }[medium] as [string, string];
  return (
    <div class="rf-stack">
      <TextArea autofocus rows={8} label={label} hint={hint} value={text} onChange={setText} />
      <div class="rf-actions">
        <Button onClick={cancel}>{t`Cancel`}</Button>
        <Button variant="primary" icon="fa-lock" disabled={text.trim() === ''} onClick={() => accept(text)}>
          {t`Seal`}
        </Button>
      </div>
    </div>
  );
}
