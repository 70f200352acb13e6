import type { Chronicle } from './chronicle';
import type { OpenStory } from './open-story';

/** What each view of the open story is given. */
export interface StoryProps {
  readonly chronicle: Chronicle;
  readonly open: OpenStory;
}
