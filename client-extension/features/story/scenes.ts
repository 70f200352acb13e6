import { storyRoutes } from '../../../shared/contract/story-routes';
import { errorMessage } from '../../../shared/errors/error-message';
import { type Scene, sceneStart } from '../../../shared/story/scene';
import { firstUnread } from '../../../shared/story/unread';
import { chatMessages } from '../../host/chat/chat';
import { whyNoModel } from '../../host/models/ask-model';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import type { Chronicle } from './chronicle';
import { messagesOf, metadataOf, updateScene } from './ended-scene';
import { lookForChanges, readingsOf } from './find-changes';
import { Cancelled } from './model-work';
import type { OpenStory } from './open-story';
import { recapper } from './recaps';
import { openingOf, sceneHeading } from './scene-heading';
import { storySettings } from './settings';
import { sourceOf } from './sources';

export interface SceneEnd {
  /** The scene's last message; the chat's unless stated. */
  readonly messageId?: number;
  readonly title?: string;
  /** The user's setting unless stated. */
  readonly recap?: boolean;
}

/** Resolves once the break is stored. The recap and the search for changes follow in the background. */
export async function endScene(chronicle: Chronicle, end: SceneEnd): Promise<Scene> {
  const open = await chronicle.require();
  const { recapAtBreak, findAtBreak } = storySettings();
  const messages = chatMessages();
  const { messageId: last = messages.length - 1, title, recap = recapAtBreak.peek() } = end;
  if (last < 0) throw new Error(t`This chat has no messages yet.`);
  if (open.story.scenes.some(({ source }) => open.anchors.value.get(source.anchor) === last)) {
    throw new Error(t`A scene already ends at message ${last}.`);
  }

  const source = sourceOf(chronicle, last);
  const first = sceneStart(open.story.scenes, open.anchors.value, last);
  const played = messages.slice(first, last + 1);
  const noted = sceneHeading(openingOf(open.story.scenes, messages.slice(0, last)));
  const body = { ...noted, title: title || noted.title, recap: '', metadata: metadataOf(played), source };
  const storing = chronicle.app.backend.call(storyRoutes.addScene, { params: { id: open.campaign.id }, body });

  const unread = { first: Math.max(first, firstUnread(messages, readingsOf(open))), last };
  const options = { background: true };
  if (findAtBreak.peek()) {
    lookForChanges(chronicle, open, unread, options).catch(reportAs(t`The search for new lore failed:`));
  }
  const writeUp = recapper(chronicle, open, played);
  const scene = await storing;
  await chronicle.refresh();
  await recountSceneAfter(chronicle, open, last);

  const obstacle = recap ? whyNoModel() : undefined;
  if (recap && !obstacle) writeUp(scene, options).catch(reportAs(t`The scene has ended, but has no recap:`));
  if (obstacle) notify('info', t`The scene has ended, without a recap. ${obstacle}`);
  else notify('success', recap ? t`The scene has ended. Its recap is being written.` : t`The scene has ended.`);
  return scene;
}

/** Its messages become part of the scene after it. */
export async function removeBreak(chronicle: Chronicle, open: OpenStory, { id, source }: Scene): Promise<void> {
  await chronicle.app.backend.call(storyRoutes.deleteScene, { params: { id } });
  await chronicle.refresh();
  const last = open.anchors.value.get(source.anchor);
  if (last !== undefined) await recountSceneAfter(chronicle, open, last);
}

/** A break that comes or goes in the middle of the chat changes where the next scene starts. */
async function recountSceneAfter(chronicle: Chronicle, open: OpenStory, messageId: number): Promise<void> {
  if (chronicle.open.peek() !== open) return;
  const next = open.scenes().find(({ source }) => (open.anchors.value.get(source.anchor) ?? -1) > messageId);
  if (next) await updateScene(chronicle, next.id, { metadata: metadataOf(messagesOf(open, next)) });
}

function reportAs(lead: string): (error: unknown) => void {
  return (error) => error instanceof Cancelled || notify('warning', `${lead} ${errorMessage(error)}`);
}
