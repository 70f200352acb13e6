import type { Message } from '../../lore/message';
import { anchorsOfAllSwipes } from '../anchors';
import { isInStory, type StoryOrder } from '../overlay';
import type { Scene } from './scene';

/** A scene whose last message was swiped away, regenerated or deleted. */
export interface DroppedScene {
  readonly scene: Scene;
  /** The message that now stands where the scene ended. */
  readonly messageId: number;
}

export interface ChatView {
  readonly messages: readonly Message[];
  readonly order: StoryOrder;
  /** The chat's anchors, with their message ids. */
  readonly anchors: ReadonlyMap<string, number>;
  /** Whether the scene is known to have ended in this chat, and not in another of the campaign. */
  endedHere(scene: Scene): boolean;
}

/** The scenes that have dropped out of a chat and could be moved back into it, latest first. */
export function droppedScenes(scenes: readonly Scene[], chat: ChatView): DroppedScene[] {
  const kept = scenes.filter((scene) => isInStory(scene, chat.order));
  const swipes = anchorsOfAllSwipes(chat.messages);
  const breaks = new Set(kept.map(({ source }) => chat.anchors.get(source.anchor)));
  // A scene that another chat still needs is moved by making a copy, which has the same `createdAt`.
  const moved = new Set(kept.map(({ createdAt }) => createdAt));
  return scenes.toReversed().flatMap((scene) => {
    if (kept.includes(scene) || moved.has(scene.createdAt)) return [];
    const messageId =
      swipes.get(scene.source.anchor) ?? (chat.endedHere(scene) ? successorOf(scene, chat.messages) : -1);
    return messageId < 0 || breaks.has(messageId) ? [] : [{ scene, messageId }];
  });
}

/** A regenerated reply takes the deleted one's place. A message that has only moved up belongs to the next scene. */
function successorOf({ source }: Scene, messages: readonly Message[]): number {
  const inItsPlace = messages[source.messageId];
  if (!inItsPlace) return messages.length - 1;
  const isLatestReply = !inItsPlace.is_user && source.messageId === messages.length - 1;
  return inItsPlace.name === source.speaker || isLatestReply ? source.messageId : source.messageId - 1;
}
