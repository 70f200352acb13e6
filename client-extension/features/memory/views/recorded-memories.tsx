import { translatedList } from '../../../../shared/errors/message';
import { isPassageRef } from '../../../../shared/memory/marks';
import type { RecordedMemory } from '../../../../shared/memory/recall';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import type { AdditionProps } from '../../../slots';
import { Paged } from '../../../ui/controls/paged';
import { ErrorNotice } from '../../../ui/display/notice';
import { PassageRow } from './passage-row';
import { useStory } from './use-story';

function whyItCame(memory: RecordedMemory): string {
  switch (memory.why) {
    case 'words':
      return t`Shares words with the latest messages: ${translatedList([memory.words].flat())}`;
    case 'pinned':
      return t`You pinned it`;
    case 'date':
      return t`Sent around the date that the latest messages name`;
    case 'similar':
      return t`Close in meaning, by your embedding source`;
    default:
      return t`Near a message that matches, or on the same subject`;
  }
}

/** The memories in a reply's record. The record holds no text, so each is looked up in the story. */
export function RecordedMemories({ app, addition, hidesText, beforeOpening }: AdditionProps & { app: App }) {
  const stored = addition.detail?.memories;
  const memories: RecordedMemory[] = Array.isArray(stored) ? stored.filter((one) => isPassageRef(one?.ref)) : [];
  const { value, error, reload } = useStory(
    app,
    ({ index }) => {
      const passages = index.find(memories.map(({ ref }) => ref));
      return memories.map((memory, at) => ({ memory, passage: passages[at] }));
    },
    [JSON.stringify(memories)],
  );
  if (!value)
    return error ? <ErrorNotice error={error} onRetry={reload} /> : <p class="rf-muted">{t`Reading the story…`}</p>;

  const context = { ...value, hidesText, beforeOpening };
  const row = ({ memory, passage }: (typeof value.found)[number]) => {
    const key = memory.ref.join();
    if (!passage) return <li key={key} class="rf-muted">{t`A message that has since been deleted or changed`}</li>;
    const note = passage.checksum === memory.ref[1] ? whyItCame(memory) : `${whyItCame(memory)} · ${t`edited since`}`;
    const query = memory.why === 'words' ? String(memory.words) : '';
    return <PassageRow key={key} {...{ passage, context, query, note }} />;
  };
  return (
    <Paged items={value.found} first={8}>
      {(shown) => <ul class="rf-list">{shown.map(row)}</ul>}
    </Paged>
  );
}
