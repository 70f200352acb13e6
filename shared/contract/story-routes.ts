import type { Route } from './route';

export const storyRoutes = {} as const satisfies Record<string, Route>;

/** Each event's name, with its payload. */
export type StoryEvents = Record<never, never>;
