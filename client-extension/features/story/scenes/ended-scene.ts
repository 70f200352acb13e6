import { reject, uniqBy } from 'lodash-es';
import { storyRoutes } from '../../../../shared/contract/subjects/story-routes';
import type { Message } from '../../../../shared/lore/message';
import { readRecord } from '../../../../shared/record/record';
import { recordedName } from '../../../../shared/record/recorded-entries';
import { type Scene, type SceneMetadata, sceneStart } from '../../../../shared/story/scenes/scene';
import { chatMessages } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import type { OpenStory } from '../open-story';
import type { StoryTracker } from '../story-tracker';

export function sceneTitle({ title, source }: Scene): string {
  return title || t`Scene to message ${source.messageId}`;
}

export async function updateScene(tracker: StoryTracker, id: number, body: Partial<Omit<Scene, 'id'>>): Promise<void> {
  await tracker.app.backend.call(storyRoutes.updateScene, { params: { id }, body });
}

export function messagesOf(open: OpenStory, { source }: Scene): readonly Message[] {
  const last = open.anchors.value.get(source.anchor);
  if (last === undefined) throw new Error(t`This scene is in another chat. Open that chat to recap it.`);
  return chatMessages().slice(sceneStart(open.story.scenes, open.anchors.value, last), last + 1);
}

/** A scene's message count, and the entries that reached the model for one of its replies. */
export function metadataOf(messages: readonly Message[]): SceneMetadata {
  const active = messages.flatMap((message) => readRecord(message)?.entries ?? []);
  const entries = uniqBy(reject(active, 'unplaced'), recordedName);
  return {
    messageCount: messages.length,
    entries: entries.map(({ uid, world, comment, strategy }) => ({ uid, world, comment, strategy })),
  };
}
