import { randomId } from '../../../../shared/text/random-id';
import { branchParent, isGroupChat, openChatId } from '../../../host/chat/chat';
import { getChatMetadata, setChatMetadata } from '../../../host/chat/chat-metadata';

export interface ChatIdentity {
  /** Survives a rename, as the chat's file name does not. */
  readonly id: string;
  readonly branchOf?: { readonly id?: string; readonly name: string };
}

interface Note extends Partial<ChatIdentity> {
  /** The name of a chat with one character. A group chat that has this has just been converted from that chat. */
  readonly soloName?: string;
  /** SillyTavern names no parent for a converted chat, though `branchOf` does. */
  readonly converted?: true;
}

const NOTE = 'storyChat';

/** A branch starts with a copy of its parent's note, and is told from it by naming a different parent. */
function currentNote(noted: Note): Note & ChatIdentity {
  const { id, branchOf, soloName, converted } = noted;
  if (soloName !== undefined && isGroupChat()) {
    return { id: randomId(), branchOf: { id, name: soloName }, converted: true };
  }
  const parent = branchParent();
  if (typeof id === 'string' && parent === (converted ? undefined : branchOf?.name)) return { ...noted, id };
  return { id: randomId(), branchOf: parent === undefined ? undefined : { id, name: parent } };
}

export function identifyChat(): ChatIdentity {
  const note = currentNote(getChatMetadata(NOTE) ?? {});
  setChatMetadata(NOTE, { ...note, soloName: isGroupChat() ? undefined : openChatId() });
  return { id: note.id, branchOf: note.branchOf };
}
