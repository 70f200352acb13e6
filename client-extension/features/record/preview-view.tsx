import { useState } from 'preact/hooks';
import type { GenerationService } from '../../generation/generation';
import { chatSteering } from '../../generation/plan/chat-steering';
import { chatMessages } from '../../host/chat/chat';
import { typedMessage } from '../../host/chat/message-box';
import { t } from '../../host/translate';
import { TextArea } from '../../ui/controls/fields';
import { ErrorNotice } from '../../ui/display/notice';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { previewRecord } from './preview-record';
import type { EntryActions, RecordContext } from './record-context';
import { RecordView } from './record-view';

interface Props extends Pick<RecordContext, 'books'> {
  readonly actions: EntryActions;
  readonly generation: GenerationService;
}

/** What the message being typed would trigger. */
export function PreviewView({ generation, books, actions }: Props) {
  const [typed, setTyped] = useState(typedMessage);
  const { value, error } = useLoaded(async () => {
    const messages = [...chatMessages(), ...(typed.mes.trim() === '' ? [] : [typed])];
    return books && previewRecord(messages, books, generation);
  }, [typed, books, JSON.stringify(chatSteering())]);
  return (
    <>
      <TextArea
        label={t`Your next message`}
        hint={t`Nothing is sent or changed. Every roll is taken as won. Matches by meaning are found only when you send it, as is an entry that fires but has no place in the prompt, such as in an unused outlet.`}
        rows={2}
        value={typed.mes}
        onChange={(mes) => setTyped({ ...typed, mes })}
      />
      <ErrorNotice error={error} />
      {value && <RecordView context={{ ...value, books, ...actions }} />}
    </>
  );
}
