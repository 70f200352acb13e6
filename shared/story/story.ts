import type { Change } from './change';
import type { Scene } from './scenes/scene';

/** Marks the last message that a search for changes read. A continue makes the message longer, and so unread again. */
export interface ReadMark {
  readonly anchor: string;
  readonly characters: number;
}

/** Everything that a campaign's story has produced, in all its swipes, branches and chats. Oldest first. */
export interface Story {
  readonly changes: readonly Change[];
  readonly scenes: readonly Scene[];
  readonly readings: readonly ReadMark[];
}

/** A chat of a campaign. Its id is RoleForge's own, and outlives the chat's name and its file. */
export interface StoryChat {
  readonly id: string;
  readonly name: string;
  readonly messageCount: number;
}

/** What came before a chat's first message. */
export interface Lineage {
  /** The earlier chat, as it was when this one continued from it. A branch has its parent's value. */
  readonly continuesFrom: StoryChat | null;
  /** The name of the chat whose messages a branch began with. */
  readonly branchOf: string | null;
  /** The anchors of all the chats that this one continues from, oldest first. */
  readonly inherited: readonly string[];
}
