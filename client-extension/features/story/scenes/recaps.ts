import { storyRoutes } from '../../../../shared/contract/subjects/story-routes';
import { isStoryMessage, type Message } from '../../../../shared/lore/message';
import type { KnownEntry } from '../../../../shared/story/entities/known-entries';
import { quoteMessage } from '../../../../shared/story/model/prompts';
import { type SceneToRecap, writeRecap } from '../../../../shared/story/scenes/recap';
import type { Scene } from '../../../../shared/story/scenes/scene';
import { nameExpander } from '../../../host/chat/names';
import { t } from '../../../host/translate';
import { type JobOptions, runModelJob } from '../model-jobs';
import type { OpenStory } from '../open-story';
import type { StoryTracker } from '../story-tracker';
import { messagesOf, metadataOf, sceneTitle, updateScene } from './ended-scene';

/** Has the model write a new recap for a scene of the open chat. */
export function recapScene(tracker: StoryTracker, open: OpenStory, scene: Scene): Promise<void> {
  return prepareRecap(tracker, open, messagesOf(open, scene))(scene, {});
}

/** An entry with its book's name, by which a record knows it. */
export type NamedLore = KnownEntry & { readonly world: string };

export function namedLoreOf(tracker: StoryTracker, open: OpenStory): NamedLore[] {
  const bookNames = new Map(tracker.app.library.activeBooks.peek().map(({ uuid, name }) => [uuid, name]));
  return open.knownEntries().map((known) => ({ ...known, world: String(bookNames.get(known.book)) }));
}

/** What the model is shown of a scene: its messages, and the entries that were active in it. */
export function sceneMaterial(
  sceneMessages: readonly Message[],
  lore: readonly NamedLore[],
): Pick<SceneToRecap, 'messages' | 'entries'> {
  const named = nameExpander();
  const entries = metadataOf(sceneMessages).entries.map((active) => {
    const content = lore.find(({ world, entry }) => entry.uid === active.uid && world === active.world)?.entry.content;
    return { ...active, content: content && named(content) };
  });
  return { messages: sceneMessages.filter(isStoryMessage).map(quoteMessage).map(named), entries };
}

/** Reads the scene's messages and lore now, and returns a function that can write the recap after the chat closes. */
export function prepareRecap(tracker: StoryTracker, open: OpenStory, sceneMessages: readonly Message[]) {
  const metadata = metadataOf(sceneMessages);
  const named = nameExpander();
  const known = namedLoreOf(tracker, open);
  const { messages, entries } = sceneMaterial(sceneMessages, known);

  return async (scene: Scene, options: JobOptions): Promise<void> => {
    const label = t`Recapping "${sceneTitle(scene)}"`;
    const { title, text } = await runModelJob({ label, known, ...options }, ({ model, prompts }) =>
      writeRecap(
        { title: named(scene.title), description: named(scene.description), messages, entries },
        model,
        prompts,
      ),
    );
    // Do not overwrite a recap that the user edited, or restore a scene that was removed, during the model call. The
    // scene is fetched again because `open` is not updated once its chat has closed.
    const { scenes } = await tracker.app.backend.call(storyRoutes.getStory, { params: { id: open.campaign.id } });
    const now = scenes.find(({ id }) => id === scene.id);
    if (now?.recap !== scene.recap) return;
    await updateScene(tracker, scene.id, { recap: text, title: now.title || title, metadata });
  };
}
