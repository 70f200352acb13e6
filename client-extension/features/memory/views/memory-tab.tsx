import { useState } from 'preact/hooks';
import { searchStory } from '../../../../shared/memory/search-story';
import { byStoryOrder } from '../../../../shared/memory/story-index';
import type { App } from '../../../app';
import { openChatKey } from '../../../host/chat/chat';
import { panelCoversChat } from '../../../host/page/side-panel';
import { t } from '../../../host/translate';
import { TextField } from '../../../ui/controls/fields';
import { PagedList } from '../../../ui/controls/paged';
import { EmptyState } from '../../../ui/display/empty-state';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { useDebouncedText } from '../../../ui/hooks/use-debounced';
import { listInQuotes } from '../../../ui/wording/verdict-words';
import type { IndexedStory } from '../recall/story-reader';
import { memoryChanges } from '../settings';
import { ChatSwitch } from './memory-settings';
import { PassageRow } from './passage-row';
import { useStory } from './use-story';

/** The side panel's tab: the chat's switch, a search of the whole story, and what is pinned or forgotten. */
export function MemoryTab({ app }: { readonly app: App }) {
  void memoryChanges.value;
  const chat = openChatKey();
  if (chat !== undefined) return <ChatMemories key={chat} app={app} />;
  return <EmptyState icon="fa-brain" title={t`No chat is open`} hint={t`Open one to search its story.`} />;
}

const markedIn = ({ marks }: IndexedStory) =>
  [...marks].flatMap(([passage, mark]) => (mark === 'none' ? [] : passage)).sort(byStoryOrder);

function summary({ index, earlier }: IndexedStory, query: string, count: number): string {
  if (query !== '')
    return count === 0 ? t`Nothing in the story matches.` : t`Passages found: ${count.toLocaleString()}`;
  const messages = t`Messages in the story: ${index.messages.length.toLocaleString()}.`;
  const chats = earlier.length > 0 ? t`It continues from ${listInQuotes(earlier.map(({ name }) => name))}.` : '';
  return `${messages} ${chats} ${count === 0 ? t`What you pin or forget is listed here.` : t`Pinned and forgotten:`}`;
}

function ChatMemories({ app }: { readonly app: App }) {
  const [typed, setTyped] = useState('');
  const query = useDebouncedText(typed.trim());
  const { value, error, reload } = useStory(
    app,
    (story) => ({ query, passages: query === '' ? markedIn(story) : searchStory(story.index, query) }),
    [query],
  );
  const beforeOpening = () => {
    if (panelCoversChat()) app.sideLocation.value = undefined;
  };
  const missing = listInQuotes(value?.story.missing ?? []);
  return (
    <div class="rf-stack rf-memory-tab">
      <ChatSwitch />
      <TextField type="search" label={t`Search the whole story`} value={typed} onChange={setTyped} />
      <ErrorNotice error={error} onRetry={reload} />
      {missing && <Notice>{t`Nothing is recalled from ${missing}, which could not be found.`}</Notice>}
      <p class="rf-hint" role="status">
        {value ? summary(value.story, value.found.query, value.found.passages.length) : t`Reading the story…`}
      </p>
      {value && (
        <PagedList key={value.found.query} items={value.found.passages} first={20}>
          {(passage) => (
            <PassageRow
              key={passage.id}
              passage={passage}
              query={value.found.query}
              context={{ ...value, beforeOpening }}
            />
          )}
        </PagedList>
      )}
    </div>
  );
}
