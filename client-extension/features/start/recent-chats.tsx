import { recentChats } from '../../host/chat/chat-files';
import { openChatFile } from '../../host/chat/open-chat';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { ErrorNotice } from '../../ui/display/notice';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { useTask } from '../../ui/hooks/use-task';

const SHOWN = 3;

/** SillyTavern starts with no chat open, and the window covers its own list of them. */
export function RecentChats() {
  const { value: chats, error, reload } = useLoaded(() => recentChats(SHOWN), []);
  const task = useTask();
  if (!chats) return <ErrorNotice error={error} onRetry={reload} />;
  if (chats.length === 0)
    return <p>{t`You have no chat yet. Close this window, choose a character, and come back.`}</p>;
  return (
    <>
      <div class="rf-offer-cards">
        {chats.map((chat) => (
          <Button
            key={`${chat.owner}/${chat.name}`}
            class="rf-recent-chat"
            icon="fa-comments"
            busy={task.busy}
            onClick={() => task.run(() => openChatFile(chat))}
          >
            <span class="rf-grow">
              <strong class="rf-truncate">{chat.owner}</strong>
              <span class="rf-hint rf-truncate">{chat.name}</span>
            </span>
          </Button>
        ))}
      </div>
      <ErrorNotice error={task.error} />
    </>
  );
}
