import { signal } from '@preact/signals';
import type { App } from '../../app';

type StoryView = 'review' | 'scenes' | 'overrides' | 'journal';

/** The view that the "Track story" tab shows. */
export const storyView = signal<StoryView>('review');

export function showStoryView(app: App, view: StoryView): void {
  storyView.value = view;
  app.windowLocation.value = { tab: 'story' };
}
