import { storyRoutes } from '../../../shared/contract/story-routes';
import type { Message } from '../../../shared/lore/message';
import { recordedName } from '../../../shared/record/reading';
import { quoteMessage } from '../../../shared/story/prompts';
import { writeRecap } from '../../../shared/story/recap';
import type { Scene } from '../../../shared/story/scene';
import { isStoryMessage } from '../../../shared/story/unread';
import type { AskOptions } from '../../host/models/ask-model';
import { t } from '../../host/translate';
import type { Chronicle } from './chronicle';
import { messagesOf, metadataOf, sceneTitle, updateScene } from './ended-scene';
import { withModel } from './model-work';
import type { OpenStory } from './open-story';

/** Writes the recap of a scene of the open chat anew. */
export function recapScene(chronicle: Chronicle, open: OpenStory, scene: Scene): Promise<void> {
  return recapper(chronicle, open, messagesOf(open, scene))(scene, {});
}

/** Takes the scene's text and lore from the open chat now, for a recap that may be written after it has closed. */
export function recapper(chronicle: Chronicle, open: OpenStory, played: readonly Message[]) {
  const metadata = metadataOf(played);
  const messages = played.filter(isStoryMessage).map(quoteMessage);
  const known = open.known();
  const bookNames = new Map(chronicle.app.library.activeBooks.peek().map(({ uuid, name }) => [uuid, name]));
  const texts = new Map(
    known.map(({ book, entry: { uid, content } }) => [
      recordedName({ uid, world: String(bookNames.get(book)) }),
      content,
    ]),
  );
  const entries = metadata.entries.map((entry) => ({ ...entry, content: texts.get(recordedName(entry)) }));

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
