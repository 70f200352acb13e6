import type { OpenStory } from './open-story';
import type { StoryTracker } from './story-tracker';

/** The props of each view in the "Track story" tab. */
export interface StoryProps {
  readonly tracker: StoryTracker;
  readonly open: OpenStory;
}
