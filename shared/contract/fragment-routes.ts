import type { Route } from './route';

export const fragmentRoutes = {} as const satisfies Record<string, Route>;

/** Each event's name, with its payload. */
export type FragmentEvents = Record<never, never>;
