import type { Message } from '../../../../shared/lore/message';
import { anchorsIn } from '../../../../shared/story/anchors';
import type { Scene, SceneHeading } from '../../../../shared/story/scenes/scene';
import { openChatKey, saveChatDebounced } from '../../../host/chat/chat';
import { getChatMetadata, setChatMetadata } from '../../../host/chat/chat-metadata';
import { discardDraft, draftNamed } from '../../../ui/drafts/drafts';

/**
 * A scene's title and description are kept in the chat while it is being played, under the anchor of the break
 * that opened it. They stay after it ends, so that swiping the break away brings them back.
 */
const METADATA_KEY = 'sceneHeadings';
const CHAT_START = 'start';

function headings(): Readonly<Record<string, Partial<SceneHeading> | undefined>> {
  return (getChatMetadata(METADATA_KEY) ?? {}) as Record<string, SceneHeading>;
}

/** The anchor of the last scene break in these messages, or `CHAT_START` if there is none. */
export function lastBreakAnchor(scenes: readonly Scene[], messages: readonly Message[]): string {
  if (scenes.length === 0) return CHAT_START;
  const breaks = new Set(scenes.map(({ source }) => source.anchor));
  return [...anchorsIn(messages).keys()].findLast((anchor) => breaks.has(anchor)) ?? CHAT_START;
}

export function sceneHeading(breakAnchor: string): SceneHeading {
  return { title: '', description: '', ...headings()[breakAnchor] };
}

export const headingDraftName = (breakAnchor: string, field: string): string =>
  `scene-heading:${openChatKey()}:${breakAnchor}:${field}`;

/** The names of the drafts that say what the heading says. Once a scene is stored with it, they back up nothing. */
export function draftsMatchingHeading(breakAnchor: string): string[] {
  return Object.entries(sceneHeading(breakAnchor)).flatMap(([field, text]) => {
    const name = headingDraftName(breakAnchor, field);
    return draftNamed<{ text: string }>(name).value?.text === text ? name : [];
  });
}

export function setSceneHeading(breakAnchor: string, changes: Partial<SceneHeading>): void {
  // What a command sets supersedes what was typed, which must not be offered again as unsaved.
  for (const field of Object.keys(changes)) discardDraft(headingDraftName(breakAnchor, field));
  setChatMetadata(METADATA_KEY, { ...headings(), [breakAnchor]: { ...sceneHeading(breakAnchor), ...changes } });
  saveChatDebounced();
}
