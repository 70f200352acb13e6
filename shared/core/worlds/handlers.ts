import type { Handlers } from '../routing/handler';
import { bookUses } from './assignments';
import {
  assignToCampaign,
  createCampaign,
  getCampaign,
  listCampaigns,
  listDefaultCampaigns,
  setDefaultCampaign,
  updateCampaign,
} from './campaigns';
import { createLinkedCampaign } from './linked-campaign';
import { assignToWorld, createWorld, getWorld, listWorlds, renameWorld } from './worlds';

export const worldHandlers = {
  listWorlds: (_, { db }) => listWorlds(db),
  getWorld: ({ params }, { db }) => getWorld(db, params.id),
  updateWorld: ({ params, body }, context) => renameWorld(context, params.id, body.name),
  assignToWorld: ({ params, body }, context) => assignToWorld(context, params.id, body),
  createWorld: ({ body }, context) => createWorld(context, body.name),

  listCampaigns: ({ query }, { db }) => listCampaigns(db, query.worldId),
  getCampaign: ({ params }, { db }) => getCampaign(db, params.id),
  updateCampaign: ({ params, body }, context) => updateCampaign(context, params.id, body),
  assignToCampaign: ({ params, body }, context) => assignToCampaign(context, params.id, body),
  createLinkedCampaign: ({ body }, context) => createLinkedCampaign(context, body),
  createCampaign: ({ body }, context) => {
    getWorld(context.db, body.worldId);
    return createCampaign(context, body);
  },

  listDefaultCampaigns: (_, { db }) => listDefaultCampaigns(db),
  setDefaultCampaign: ({ body }, context) => setDefaultCampaign(context, body.owner, body.campaignId),

  bookUses: ({ params }, { db }) => bookUses(db, params.uuid),
} satisfies Partial<Handlers>;
