import { anchorOf, stampAnchor } from '../../../../shared/story/anchors';
import type { SourceMessage } from '../../../../shared/story/change';
import { randomId } from '../../../../shared/text/random-id';
import { chatMessages, openChatId, saveChat } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import type { StoryTracker } from '../story-tracker';

const EXCERPT_LENGTH = 300;

/**
 * Describes messages of the open chat as sources. One without an anchor gets it now, as the chat may close any time.
 */
export function sourcesOf(tracker: StoryTracker, messageIds: readonly number[]): SourceMessage[] {
  const unanchored = messageIds.some((id) => !anchorOf(messageAt(id)));
  const sources = messageIds.map((messageId) => {
    const message = messageAt(messageId);
    const anchor = anchorOf(message) ?? randomId();
    if (!anchorOf(message)) stampAnchor(message, anchor);
    const { name, mes } = message;
    const excerpt = mes.length > EXCERPT_LENGTH ? `${mes.slice(0, EXCERPT_LENGTH)}…` : mes;
    return { anchor, chatName: openChatId() ?? '', messageId, speaker: name.slice(0, EXCERPT_LENGTH), excerpt };
  });
  if (unanchored) void saveChat();
  tracker.syncChat({ always: true });
  return sources;
}

export function sourceOf(tracker: StoryTracker, messageId: number): SourceMessage {
  return sourcesOf(tracker, [messageId])[0] as SourceMessage;
}

function messageAt(id: number) {
  const message = chatMessages()[id];
  if (!message) throw new Error(t`This chat has no message ${id}.`);
  return message;
}
