import { signal } from '@preact/signals';

/** The view that the Story tab shows. */
export const storyView = signal<'review' | 'scenes' | 'overrides' | 'journal'>('review');
