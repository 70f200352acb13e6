import { version } from '../../package.json';
import { routes } from '../../shared/contract/routes';
import type { Driver } from '../db/driver';
import { listBooks } from '../store/book-rows';
import { listCampaigns, listDefaultCampaigns } from '../store/campaigns';
import { listWorlds } from '../store/worlds';
import type { Serve } from './serve';

export function serveLibrary(serve: Serve, driver: Driver): void {
  serve(routes.health, () => ({ version, driver: driver.name }));
  serve(routes.library, (_, { db }) => ({
    books: listBooks(db),
    worlds: listWorlds(db),
    campaigns: listCampaigns(db),
    defaultCampaigns: listDefaultCampaigns(db),
  }));
}
