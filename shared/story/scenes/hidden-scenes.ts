import { range } from 'lodash-es';
import { isStoryMessage, type Message } from '../../lore/message';
import { rangedScenes, type Scene } from './scene';

/** The latest messages always stay in the prompt, or the model would have no story to go on from. */
export const MESSAGES_KEPT_IN_VIEW = 6;

/** The messages that a recap can stand in for, each id with its scene. `anchors` gives the chat's message ids. */
export function recappedMessages(
  messages: readonly Message[],
  scenes: readonly Scene[],
  anchors: ReadonlyMap<string, number>,
): Map<number, Scene> {
  // Once hidden, a message of one of the host's special types would pass for a notice and leave the story.
  const staysInStory = (id: number) => isStoryMessage({ ...(messages[id] as Message), is_system: true });
  const recapped = rangedScenes(scenes, anchors)
    .flatMap(({ scene, first, last }) =>
      scene.recap === '' ? [] : range(first, last + 1).map((id) => [id, scene] as const),
    )
    .filter(([id]) => id < messages.length - MESSAGES_KEPT_IN_VIEW && staysInStory(id));
  return new Map(recapped);
}
