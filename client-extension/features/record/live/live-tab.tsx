import { useState } from 'preact/hooks';
import { isReply } from '../../../../shared/lore/message';
import type { App } from '../../../app';
import { chatMessages, isGroupChat, openChatKey } from '../../../host/chat/chat';
import { onChatOpened } from '../../../host/chat/chat-events';
import { onChatSettingsChanged } from '../../../host/page/setting-changes';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { TextField } from '../../../ui/controls/fields';
import { EmptyState } from '../../../ui/display/empty-state';
import { ErrorNotice } from '../../../ui/display/notice';
import { useAbortableEffect } from '../../../ui/hooks/use-abortable-effect';
import { useDebouncedText } from '../../../ui/hooks/use-debounced';
import { useActiveBooks } from '../use-active-books';
import { useEntryActions } from '../use-entry-actions';
import { FoundEntries } from '../why-not-view';
import { LiveList } from './live-list';
import { useLivePreview } from './use-live-preview';
import '../record.css';
import './live.css';

/** The side panel's tab with the lore of the next reply. */
export function LiveTab({ app }: { readonly app: App }) {
  const [chat, setChat] = useState(openChatKey);
  useAbortableEffect((signal) => onChatOpened(() => setChat(openChatKey()), signal), []);
  if (chat !== undefined) return <ChatLore key={chat} app={app} />;
  return (
    <EmptyState icon="fa-book-open" title={t`No chat is open`} hint={t`Open one to see the lore of its next reply.`} />
  );
}

function ChatLore({ app }: { readonly app: App }) {
  const { generation } = app;
  const [query, setQuery] = useState('');
  const searched = useDebouncedText(query.trim());
  const { value: books, error: booksError, reload } = useActiveBooks(app, () => chatMessages().findLast(isReply));
  useAbortableEffect((signal) => onChatSettingsChanged(reload, signal), [reload]);
  const { value: live, error } = useLivePreview(generation, books);
  const { actions, undoNotice } = useEntryActions(app);
  const context = live && { ...live.preview, books, ...actions };
  return (
    <div class="rf-live">
      <div class="rf-live-search">
        <TextField
          label={t`Find any entry, to pin or mute it`}
          hideLabel
          placeholder={t`Find any entry, to pin or mute it`}
          value={query}
          onChange={setQuery}
        />
        {/* A script can change a variable, the Author's Note or a chat's book without any event. */}
        <IconButton icon="fa-rotate" label={t`Refresh`} onClick={reload} />
      </div>
      <ErrorNotice error={booksError ?? error} onRetry={reload} />
      {context && searched !== '' && <FoundEntries query={searched} generation={generation} context={context} />}
      {context && searched === '' && <LiveList groups={live.groups} isTyping={live.isTyping} context={context} />}
      {books?.length === 0 && (
        <p class="rf-muted">{t`No lorebook is active in this chat. Activate one in World Info, or start a campaign.`}</p>
      )}
      <p class="rf-hint rf-live-note">
        {isGroupChat() && t`This is for the member who replied last.`}{' '}
        {t`A pinned entry is in every prompt of this chat, and a muted one is in none.`}{' '}
        {t`Matches by meaning are found only when you send the message.`}
      </p>
      {undoNotice}
    </div>
  );
}
