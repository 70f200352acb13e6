import { uniqBy } from 'lodash-es';
import { storyRoutes } from '../../../shared/contract/story-routes';
import type { Message } from '../../../shared/lore/message';
import { readRecord } from '../../../shared/record/record';
import { quoteMessage } from '../../../shared/story/prompts';
import { writeRecap } from '../../../shared/story/recap';
import { type Scene, type SceneMetadata, sceneStart } from '../../../shared/story/scene';
import { firstUnread, isStoryMessage } from '../../../shared/story/unread';
import { errorMessage } from '../../../shared/text/error-message';
import { chatMessages } from '../../host/chat';
import { type AskOptions, whyNoModel } from '../../host/model';
import { notify } from '../../host/notices';
import { t } from '../../host/translate';
import type { Chronicle } from './chronicle';
import { lookForChanges, readingsOf } from './find-changes';
import { Cancelled, withModel } from './model-work';
import { openingOf, sceneHeading } from './open-scene';
import type { OpenStory } from './open-story';
import { storySettings } from './settings';
import { sourceOf } from './sources';

export interface SceneEnd {
  /** The scene's last message; the chat's unless stated. */
  readonly messageId?: number;
  readonly title?: string;
  /** The user's setting unless stated. */
  readonly recap?: boolean;
}

export function sceneTitle({ title, source }: Scene): string {
  return title || t`Scene to message ${source.messageId}`;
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

/** Writes the recap of a scene of the open chat anew. */
export function recapScene(chronicle: Chronicle, open: OpenStory, scene: Scene): Promise<void> {
  return recapper(chronicle, open, messagesOf(open, scene))(scene, {});
}

/** Its messages become part of the scene after it. */
export async function removeBreak(chronicle: Chronicle, open: OpenStory, { id, source }: Scene): Promise<void> {
  await chronicle.app.backend.call(storyRoutes.deleteScene, { params: { id } });
  await chronicle.refresh();
  const last = open.anchors.value.get(source.anchor);
  if (last !== undefined) await recountSceneAfter(chronicle, open, last);
}

export async function updateScene(chronicle: Chronicle, id: number, body: Partial<Omit<Scene, 'id'>>): Promise<void> {
  await chronicle.app.backend.call(storyRoutes.updateScene, { params: { id }, body });
  await chronicle.refresh();
}

/** Takes the scene's text and lore from the open chat now, for a recap that may be written after it has closed. */
function recapper(chronicle: Chronicle, open: OpenStory, played: readonly Message[]) {
  const metadata = metadataOf(played);
  const messages = played.filter(isStoryMessage).map(quoteMessage);
  const known = open.known();
  const bookNames = new Map(chronicle.app.library.activeBooks.peek().map(({ uuid, name }) => [uuid, name]));
  const texts = new Map(known.map(({ book, entry }) => [`${entry.uid} ${bookNames.get(book)}`, entry.content]));
  const entries = metadata.entries.map((entry) => ({ ...entry, content: texts.get(`${entry.uid} ${entry.world}`) }));

  return async (scene: Scene, options: AskOptions): Promise<void> => {
    const label = t`Recapping "${sceneTitle(scene)}"`;
    const { title, text } = await withModel({ label, known, ...options }, ({ model, prompts }) =>
      writeRecap({ ...scene, messages, entries }, model, prompts),
    );
    // What the user has typed or removed in the meantime stands. `open` hears of nothing once its chat has closed.
    const { scenes } = await chronicle.app.backend.call(storyRoutes.getStory, { params: { id: open.campaign.id } });
    const now = scenes.find(({ id }) => id === scene.id);
    if (now?.recap !== scene.recap) return;
    await updateScene(chronicle, scene.id, { recap: text, title: now.title || title, metadata });
  };
}

/** A break that comes or goes in the middle of the chat changes where the next scene starts. */
async function recountSceneAfter(chronicle: Chronicle, open: OpenStory, messageId: number): Promise<void> {
  if (chronicle.open.peek() !== open) return;
  const next = open.scenes().find(({ source }) => (open.anchors.value.get(source.anchor) ?? -1) > messageId);
  if (next) await updateScene(chronicle, next.id, { metadata: metadataOf(messagesOf(open, next)) });
}

function messagesOf(open: OpenStory, { source }: Scene): readonly Message[] {
  const last = open.anchors.value.get(source.anchor);
  if (last === undefined) throw new Error(t`This scene is in another chat. Open that chat to recap it.`);
  return chatMessages().slice(sceneStart(open.story.scenes, open.anchors.value, last), last + 1);
}

function metadataOf(messages: readonly Message[]): SceneMetadata {
  const active = messages.flatMap((message) => readRecord(message)?.entries ?? []);
  const entries = uniqBy(active, ({ uid, world }) => `${uid} ${world}`);
  return {
    messageCount: messages.length,
    entries: entries.map(({ uid, world, comment, strategy }) => ({ uid, world, comment, strategy })),
  };
}

function reportAs(lead: string): (error: unknown) => void {
  return (error) => error instanceof Cancelled || notify('warning', `${lead} ${errorMessage(error)}`);
}
