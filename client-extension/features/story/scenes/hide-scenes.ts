import { signal } from '@preact/signals';
import { once } from 'lodash-es';
import { anchorsIn } from '../../../../shared/story/anchors';
import { MESSAGES_KEPT_IN_VIEW, recappedMessages } from '../../../../shared/story/scenes/hidden-scenes';
import type { Scene } from '../../../../shared/story/scenes/scene';
import { chatMessages, saveChat, saveChatDebounced } from '../../../host/chat/chat';
import { onHiddenChanged, setMessageHidden } from '../../../host/chat/hidden-messages';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import type { OpenStory } from '../open-story';
import { storySettings } from '../settings';
import type { StoryTracker } from '../story-tracker';
import { isHiddenWithScene, type MarkedMessage } from './hidden-mark';

/** Rises when messages are hidden or shown, so that a view that counts them is drawn again. */
const revision = signal(0);

function recappedIn(open: OpenStory): Map<number, Scene> {
  return recappedMessages(chatMessages(), open.story.scenes, anchorsIn(chatMessages()));
}

/** The ids of the messages that are hidden with their scenes. */
export function hiddenIds(): number[] {
  revision.value;
  return chatMessages().flatMap((message, id) => (message.is_system && isHiddenWithScene(message) ? [id] : []));
}

/** The ids of the messages that `hideRecappedScenes` would hide. */
export function hideableIds(open: OpenStory): number[] {
  const messages = chatMessages();
  return [...recappedIn(open).keys()].filter((id) => !messages[id]?.is_system);
}

/** Hides each message with the scene that `scenes` gives for its id, and shows one that has none. */
function setHidden(ids: readonly number[], scenes?: ReadonlyMap<number, Scene>): void {
  const messages: readonly MarkedMessage[] = chatMessages();
  for (const id of ids) {
    const scene = scenes?.get(id);
    setMessageHidden(id, scene !== undefined);
    Object.assign(messages[id] ?? {}, { roleforgeHidden: scene?.createdAt });
  }
  revision.value++;
}

/** A message that the user shows again is theirs from then on, should they hide it once more. */
function dropMarksOfShown(): void {
  const messages: readonly MarkedMessage[] = chatMessages();
  for (const message of messages) if (!message.is_system) delete message.roleforgeHidden;
  revision.value = revision.peek() + 1;
}

const followUser = once((lifetime: AbortSignal) => onHiddenChanged(dropMarksOfShown, lifetime));

/** Resolves to the number of messages that it hid. */
export async function hideRecappedScenes(tracker: StoryTracker): Promise<number> {
  const open = await tracker.require();
  const ids = hideableIds(open);
  followUser(tracker.lifetime);
  setHidden(ids, recappedIn(open));
  if (ids.length > 0 && !storySettings().injectRecap.peek()) {
    notify(
      'warning',
      t`The scenes are hidden, but their recaps are not in the prompt. Switch them on under Scenes in the “Track story” tab.`,
    );
  }
  await saveChat();
  return ids.length;
}

/** Resolves to the number of messages that it showed. It needs no campaign, as the chat may have left its own. */
export async function showHiddenScenes(): Promise<number> {
  const ids = hiddenIds();
  setHidden(ids);
  await saveChat();
  return ids.length;
}

/** Shows the messages whose recap has gone, as after a removed break or in a branch from the middle of their scene. */
export function showUnrecapped(tracker: StoryTracker, open: OpenStory): void {
  if (tracker.open.peek() !== open || !tracker.isChatInPlace) return;
  followUser(tracker.lifetime);
  dropMarksOfShown();
  const recapped = recappedIn(open);
  const messages: readonly MarkedMessage[] = chatMessages();
  const ids = hiddenIds().filter((id) => recapped.get(id)?.createdAt !== messages[id]?.roleforgeHidden);
  if (ids.length === 0) return;
  setHidden(ids);
  saveChatDebounced();
  if (ids.length > MESSAGES_KEPT_IN_VIEW) {
    notify('info', t`${ids.length} hidden messages are back in the prompt, since no recap stands in for them now.`);
  }
}
