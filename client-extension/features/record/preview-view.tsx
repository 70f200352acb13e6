import { useState } from 'preact/hooks';
import { scan } from '../../../shared/engine/scan';
import type { ActiveBook } from '../../../shared/engine/scan-input';
import type { Message } from '../../../shared/lore/message';
import { makeRecord } from '../../../shared/record/make-record';
import { checkPlacement } from '../../generation/check-placement';
import type { GenerationService } from '../../generation/generation';
import { chatMessages } from '../../host/chat/chat';
import { draftMessage } from '../../host/lore/scan-text';
import { t } from '../../host/translate';
import { TextArea } from '../../ui/controls/fields';
import { ErrorNotice } from '../../ui/display/notice';
import { useLoaded } from '../../ui/hooks/use-loaded';
import type { RecordContext } from './record-context';
import { RecordView } from './record-view';

interface Props extends Pick<RecordContext, 'books' | 'openEntry'> {
  readonly generation: GenerationService;
}

/** What the message being typed would trigger. */
export function PreviewView({ generation, books, openEntry }: Props) {
  const [draft, setDraft] = useState(draftMessage);
  const { value, error } = useLoaded(async () => books && preview(draft, books, generation), [draft, books]);
  return (
    <>
      <TextArea
        label={t`Your next message`}
        hint={t`Nothing is sent or changed. Every roll is taken as won. Matches by meaning and fragment passages are found only when you send it, as is an entry that fires but has no place in the prompt, such as in an unused outlet.`}
        rows={2}
        value={draft.mes}
        onChange={(mes) => setDraft({ ...draft, mes })}
      />
      <ErrorNotice error={error} />
      {value && <RecordView context={{ ...value, books, openEntry }} />}
    </>
  );
}

async function preview(draft: Message, books: readonly ActiveBook[], generation: GenerationService) {
  const messages = [...chatMessages(), ...(draft.mes.trim() === '' ? [] : [draft])];
  const { input, ports, additions } = await generation.prepareNextReply(messages, books);
  const result = await scan(input, { ...ports, random: () => Number.MIN_VALUE });
  // Passages are searched for only when a message is sent. Those of a dry run were found for the previous message.
  const known = additions.filter(({ kind }) => kind !== 'fragment');
  const { trigger, budget, chat } = input;
  const record = makeRecord(
    result,
    {
      id: 'preview',
      at: new Date().toISOString(),
      engine: 'roleforge',
      trigger,
      budget,
      messages,
      length: chat.length,
      asSaved: (entry) => entry,
    },
    checkPlacement({ trigger, messages }, result.activations, known),
  );
  return { record, messages, replyAt: messages.length };
}
