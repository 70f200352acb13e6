import { version } from '../../package.json';
import { backupHandlers } from './backup/handlers';
import { bookHandlers } from './books/book-handlers';
import { listBooks } from './books/book-rows';
import { entryHandlers } from './books/entry-handlers';
import { nativeHistoryHandlers } from './books/native-history';
import { savedCopyHandlers } from './books/saved-copies';
import { checkupHandlers } from './checkup/handlers';
import { authorHandlers } from './fragments/authoring/handlers';
import { conditionHandlers } from './fragments/conditions/handlers';
import { fragmentHandlers } from './fragments/handlers';
import { importExportHandlers } from './import-export/handlers';
import { packHandlers } from './packs/handlers';
import type { CorePorts } from './ports/ports';
import type { Handlers } from './routing/handler';
import { spaceHandlers } from './space/handlers';
import { storyHandlers } from './story/handlers';
import { JobQueue } from './story/job-queue';
import { trashHandlers } from './trash/handlers';
import { listCampaigns, listDefaultCampaigns } from './worlds/campaigns';
import { worldHandlers } from './worlds/handlers';
import { listWorlds } from './worlds/worlds';

/** The handlers of one core. A route that has none is a type error here. */
export function createHandlers(ports: CorePorts): Handlers {
  return {
    health: () => ({ version, driver: ports.database.driver }),
    library: (_, { db }) => ({
      books: listBooks(db),
      worlds: listWorlds(db),
      campaigns: listCampaigns(db),
      defaultCampaigns: listDefaultCampaigns(db),
    }),
    ...bookHandlers,
    ...entryHandlers,
    ...nativeHistoryHandlers,
    ...savedCopyHandlers,
    ...checkupHandlers,
    ...worldHandlers,
    ...importExportHandlers,
    ...trashHandlers,
    ...backupHandlers,
    ...spaceHandlers,
    ...fragmentHandlers,
    ...authorHandlers,
    ...packHandlers,
    ...conditionHandlers,
    ...storyHandlers(new JobQueue(ports)),
  };
}
