import { anchorOf, stampAnchor } from '../../../shared/story/anchors';
import type { Source } from '../../../shared/story/change';
import { randomId } from '../../../shared/text/random-id';
import { chatMessages, openChatId, saveChat } from '../../host/chat/chat';
import { t } from '../../host/translate';
import type { Chronicle } from './chronicle';

const EXCERPT_LENGTH = 300;

/** The open chat's messages as sources. Those without an anchor get one now, since the chat may close at any time. */
export function sourcesOf(chronicle: Chronicle, messageIds: readonly number[]): Source[] {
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
  chronicle.notePlay({ always: true });
  return sources;
}

export function sourceOf(chronicle: Chronicle, messageId: number): Source {
  return sourcesOf(chronicle, [messageId])[0] as Source;
}

function messageAt(id: number) {
  const message = chatMessages()[id];
  if (!message) throw new Error(t`This chat has no message ${id}.`);
  return message;
}
