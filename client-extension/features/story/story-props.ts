import type { OpenStory } from './open-story';
import type { StoryTracker } from './story-tracker';

/** What each view of the open story is given. */
export interface StoryProps {
  readonly tracker: StoryTracker;
  readonly open: OpenStory;
}
