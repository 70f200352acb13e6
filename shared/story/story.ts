import type { Change } from './change';
import type { Scene } from './scenes/scene';

/** The last message that a search for changes read. A continue makes it longer, and unread again. */
export interface ReadMark {
  readonly anchor: string;
  readonly characters: number;
}

/** Everything that a campaign's story has produced, on every line that it has taken. Oldest first. */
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
  /** That chat as it was when this one took over from it. A branch has its parent's. */
  readonly continuesFrom: StoryChat | null;
  /** The name of the chat whose messages a branch began with. */
  readonly branchOf: string | null;
  /** The anchors of all earlier chats on the line, oldest first. */
  readonly inherited: readonly string[];
}
