import { once } from 'lodash-es';
import { reportFailure } from '../../../host/page/toasts';
import { storySettings } from '../settings';
import type { StoryTracker } from '../story-tracker';

/** Searches for changes every `findEvery` replies, while the user has that switched on. */
export function watchReplies(tracker: StoryTracker, lifetime: AbortSignal): void {
  const searches = once(async () => (await import('./regular-searches')).regularSearches(tracker, lifetime));
  tracker.app.generation.onRecord(() => {
    if (storySettings().findRegularly.peek()) reportFailure(searches().then((searchIfDue) => searchIfDue()));
  }, lifetime);
}
