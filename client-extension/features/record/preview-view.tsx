import { useState } from 'preact/hooks';
import { scan } from '../../../shared/engine/scan';
import type { ActiveBook } from '../../../shared/engine/scan-input';
import type { Message } from '../../../shared/lore/message';
import { makeRecord } from '../../../shared/record/make-record';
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
        hint={t`Nothing is sent or changed. Every roll is taken as won, and entries are not matched by meaning.`}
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
  const { input, ports } = await generation.prepareScan(messages, books);
  const result = await scan(input, { ...ports, random: () => Number.MIN_VALUE });
  const record = makeRecord(result, {
    id: 'preview',
    at: new Date().toISOString(),
    engine: 'roleforge',
    trigger: input.trigger,
    budget: input.budget,
    messages,
    length: input.chat.length,
    passages: [],
    noteOn: true,
    asSaved: (entry) => entry,
  });
  return { record, messages, replyAt: messages.length };
}
