import { randomId } from '../../../../shared/text/random-id';
import { branchParent, isGroupChat, openChatId } from '../../../host/chat/chat';
import { getChatMetadata, setChatMetadata } from '../../../host/chat/chat-metadata';

export interface ChatIdentity {
  /** RoleForge's own id for the chat. Unlike the chat's file name, it survives a rename. */
  readonly id: string;
  readonly branchOf?: { readonly id?: string; readonly name: string };
}

interface StoredIdentity extends Partial<ChatIdentity> {
  /** The name of a chat with one character. A group chat that has this has just been converted from that chat. */
  readonly soloName?: string;
  /** Marks a chat that was converted to a group. SillyTavern names no parent for it, though `branchOf` does. */
  readonly converted?: true;
}

const METADATA_KEY = 'storyChat';

/**
 * A branch starts with a copy of its parent's metadata. It is recognised by its different parent, and gets a new id.
 */
function currentIdentity(stored: StoredIdentity): StoredIdentity & ChatIdentity {
  const { id, branchOf, soloName, converted } = stored;
  if (soloName !== undefined && isGroupChat()) {
    return { id: randomId(), branchOf: { id, name: soloName }, converted: true };
  }
  const parent = branchParent();
  if (typeof id === 'string' && parent === (converted ? undefined : branchOf?.name)) return { ...stored, id };
  return { id: randomId(), branchOf: parent === undefined ? undefined : { id, name: parent } };
}

/** The open chat's id and parent. They are written to the chat's metadata, to be saved with the chat. */
export function identifyChat(): ChatIdentity {
  const identity = currentIdentity(getChatMetadata(METADATA_KEY) ?? {});
  setChatMetadata(METADATA_KEY, { ...identity, soloName: isGroupChat() ? undefined : openChatId() });
  return { id: identity.id, branchOf: identity.branchOf };
}
