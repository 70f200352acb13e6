import { randomId } from '../../../shared/text/random-id';
import { branchParent } from '../../host/chat';
import { chatNote, presetChatNote } from '../../host/chat-notes';

export interface ChatIdentity {
  /** Survives a rename, as the chat's file name does not. */
  readonly id: string;
  readonly branchOf?: { readonly id?: string; readonly name: string };
}

const NOTE = 'storyChat';

/** A branch starts with a copy of its parent's note, and is told from it by naming a different parent. */
export function identifyChat(): ChatIdentity {
  const noted = chatNote(NOTE) as Partial<ChatIdentity> | undefined;
  const parent = branchParent();
  if (typeof noted?.id === 'string' && noted.branchOf?.name === parent) return { ...noted, id: noted.id };
  const identity = { id: randomId(), branchOf: parent === undefined ? undefined : { id: noted?.id, name: parent } };
  presetChatNote(NOTE, identity);
  return identity;
}
