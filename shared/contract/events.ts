import type { JobEvents } from './jobs';
import type { AuthorEvents } from './subjects/author-routes';
import type { ConditionEvents } from './subjects/condition-routes';
import type { EarnedTurnsEvents } from './subjects/earned-turns-routes';
import type { FragmentEvents } from './subjects/fragment-routes';
import type { LorekeeperEvents } from './subjects/lorekeeper-routes';
import type { MapEvents } from './subjects/map-routes';
import type { StoryEvents } from './subjects/story-routes';

/** The stream of server-sent events, below `ROUTE_PREFIX`. Each has its name as `event:` and JSON as `data:`. */
export const EVENTS_PATH = '/events';

/** The stream opens with a `heartbeat` and repeats it this often, so a longer silence means that it is dead. */
export const HEARTBEAT_MS = 20_000;

/** One event as the stream carries it. */
export const eventFrame = (name: string, payload: unknown): string =>
  `event: ${name}\ndata: ${JSON.stringify(payload)}\n\n`;

export interface BookEvent {
  readonly uuid: string;
  /** The book's revision after the change. A copy that is older catches up through `bookChanges`. */
  readonly revision: number;
}

/** One event lists all the entries of a book that one request added, changed or deleted. */
export interface EntryEvent extends BookEvent {
  readonly uids: readonly number[];
}

type Nothing = Record<string, never>;

interface LibraryEvents {
  /** Also sent on a restore from the trash, as is the `created` event of a world, a campaign or a fragment. */
  'lorebook.created': BookEvent;
  /** The book's details changed, not its entries. */
  'lorebook.updated': BookEvent;
  'lorebook.deleted': BookEvent;
  'lorebook.entryAdded': EntryEvent;
  'lorebook.entryUpdated': EntryEvent;
  'lorebook.entryDeleted': EntryEvent;
  'world.created': { readonly id: number };
  /** The world's name or its assigned books changed. */
  'world.updated': { readonly id: number };
  'world.deleted': { readonly id: number };
  'campaign.created': { readonly id: number };
  'campaign.updated': { readonly id: number };
  'campaign.deleted': { readonly id: number };
  'campaign.defaultChanged': { readonly owner: string };
  'trash.changed': Nothing;
  /** A backup or a snapshot replaced everything. */
  'library.restored': Nothing;
  heartbeat: Nothing;
}

/** Each event's name, with its payload. An event that tells of a change is sent only once that is safely stored. */
export type Events = LibraryEvents &
  FragmentEvents &
  AuthorEvents &
  ConditionEvents &
  EarnedTurnsEvents &
  LorekeeperEvents &
  MapEvents &
  StoryEvents &
  JobEvents;
export type EventName = keyof Events;
