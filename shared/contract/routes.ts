import type { BookSummary } from '../lore/book';
import type { Campaign, World } from '../lore/world';
import { backupRoutes } from './backup-routes';
import { bookRoutes } from './book-routes';
import { checkupRoutes } from './checkup-routes';
import { earnedTurnsRoutes } from './earned-turns-routes';
import { entryRoutes } from './entry-routes';
import { fragmentRoutes } from './fragment-routes';
import { importExportRoutes } from './import-export-routes';
import { lorekeeperRoutes } from './lorekeeper-routes';
import { mapRoutes } from './map-routes';
import { moveRoutes } from './move-routes';
import { nativeHistoryRoutes } from './native-history-routes';
import { json, type Route } from './route';
import { savedCopyRoutes } from './saved-copy-routes';
import { spaceRoutes } from './space-routes';
import { storyRoutes } from './story-routes';
import { trashRoutes } from './trash-routes';
import { type DefaultCampaign, worldRoutes } from './world-routes';

export interface Health {
  readonly version: string;
  /** The SQLite library in use. In the plugin it is `better-sqlite3` or `node-sqlite3-wasm`. */
  readonly driver: string;
}

/** Every list that a page needs at its start, read at one moment. */
export interface LibraryLists {
  readonly books: readonly BookSummary[];
  readonly worlds: readonly World[];
  readonly campaigns: readonly Campaign[];
  readonly defaultCampaigns: readonly DefaultCampaign[];
}

export const routes = {
  /** Answers without opening the database. */
  health: { method: 'GET', path: '/health', output: json<Health>() },
  library: { method: 'GET', path: '/library', output: json<LibraryLists>() },
  ...bookRoutes,
  ...entryRoutes,
  ...nativeHistoryRoutes,
  ...savedCopyRoutes,
  ...checkupRoutes,
  ...worldRoutes,
  ...importExportRoutes,
  ...trashRoutes,
  ...backupRoutes,
  ...moveRoutes,
  ...spaceRoutes,
  ...fragmentRoutes,
  ...earnedTurnsRoutes,
  ...lorekeeperRoutes,
  ...mapRoutes,
  ...storyRoutes,
} as const satisfies Record<string, Route>;
