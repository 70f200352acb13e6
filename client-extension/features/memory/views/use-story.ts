import type { App } from '../../../app';
import { onMessagesChanged } from '../../../host/chat/chat-events';
import { storyLineage } from '../../../library/story-lineage';
import { useAbortableEffect } from '../../../ui/hooks/use-abortable-effect';
import { type Loaded, useLoaded } from '../../../ui/hooks/use-loaded';
import { openMemory } from '../recall/open-memory';
import type { IndexedStory, StoryReader } from '../recall/story-reader';
import { memoryChanges } from '../settings';

/** Reads the open chat's story, and again when its messages, its marks or `inputs` change. */
export function useStory<Found>(
  app: App,
  find: (story: IndexedStory) => Found,
  inputs: readonly unknown[],
): Loaded<{ story: IndexedStory; reader: StoryReader; found: Found }> {
  const loaded = useLoaded(() => {
    const reader = openMemory(app).story;
    return reader.read((story) => ({ story, reader, found: find(story) }));
  }, [memoryChanges.value, storyLineage.value, ...inputs]);
  useAbortableEffect((signal) => onMessagesChanged(loaded.reload, signal), [loaded.reload]);
  return loaded;
}
