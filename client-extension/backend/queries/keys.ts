import type { Scope } from '../../../shared/fragments/fragment';

/**
 * Every query's key starts with one of these. An invalidation matches by prefix, and a partial scope matches every
 * scope that has its fields: `keys.map({ worldId })` is the map of each campaign of that world, `keys.map()` all maps.
 */
export const keys = {
  /** The lists and every open book. */
  library: () => ['library'],
  lists: () => ['library', 'lists'],
  books: () => ['library', 'book'],
  entrySearch: () => ['entry-search'],
  entryHistory: () => ['entry-history'],
  trash: () => ['trash'],
  storage: () => ['storage'],

  fragments: (scope: Partial<Scope> = {}) => ['fragments', scope],
  earnedTurns: (scope: { campaignId?: number | null } = {}) => ['earned-turns', scope],
  turns: (scope: Partial<Scope> = {}) => ['turns', scope],
  /** Every query that holds deciphered text, or words taken from it: the four below. */
  revealed: (scope: Partial<Scope> = {}) => ['revealed', scope],
  fragmentText: (scope: Partial<Scope> = {}) => ['revealed', scope, 'text'],
  passageSearch: (scope: Partial<Scope> = {}) => ['revealed', scope, 'search'],
  conversation: (scope: Partial<Scope> = {}) => ['revealed', scope, 'conversation'],
  map: (scope: Partial<Scope> = {}) => ['revealed', scope, 'map'],

  /** A campaign's story as each chat sees it, and the list of its chats. */
  story: (scope: { campaignId?: number } = {}) => ['story', scope],
} as const;
