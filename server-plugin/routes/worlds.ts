import { routes } from '../../shared/contract/routes';
import {
  assignToCampaign,
  createCampaign,
  deleteCampaign,
  getCampaign,
  listCampaigns,
  listDefaultCampaigns,
  setDefaultCampaign,
  updateCampaign,
} from '../store/campaigns';
import { deduplicate } from '../store/once';
import { assignToWorld, createWorld, deleteWorld, getWorld, listWorlds, renameWorld } from '../store/worlds';
import type { Serve } from './serve';

export function serveWorlds(serve: Serve): void {
  serve(routes.listWorlds, (_, { db }) => listWorlds(db));
  serve(routes.getWorld, ({ params }, { db }) => getWorld(db, params.id));
  serve(routes.updateWorld, ({ params, body }, account) => renameWorld(account, params.id, body.name));
  serve(routes.deleteWorld, ({ params }, account) => deleteWorld(account, params.id));
  serve(routes.assignToWorld, ({ params, body }, account) => assignToWorld(account, params.id, body));
  serve(routes.createWorld, ({ body }, account) =>
    deduplicate(account.db, 'create world', body.requestId, () => createWorld(account, body.name)),
  );

  serve(routes.listCampaigns, ({ query }, { db }) => listCampaigns(db, query.worldId));
  serve(routes.getCampaign, ({ params }, { db }) => getCampaign(db, params.id));
  serve(routes.updateCampaign, ({ params, body }, account) => updateCampaign(account, params.id, body));
  serve(routes.deleteCampaign, ({ params }, account) => deleteCampaign(account, params.id));
  serve(routes.assignToCampaign, ({ params, body }, account) => assignToCampaign(account, params.id, body));
  serve(routes.createCampaign, ({ body }, account) => {
    const { id } = getWorld(account.db, body.worldId);
    return deduplicate(account.db, `create campaign in ${id}`, body.requestId, () => createCampaign(account, body));
  });

  serve(routes.listDefaultCampaigns, (_, { db }) => listDefaultCampaigns(db));
  serve(routes.setDefaultCampaign, ({ body }, account) => setDefaultCampaign(account, body.owner, body.campaignId));
}
