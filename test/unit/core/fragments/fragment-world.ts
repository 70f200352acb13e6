import { routes } from '../../../../shared/contract/routes';
import { asPassages } from '../../../support/as-passages';
import { startCore } from '../../../support/core/start-core';

export { asPassages };

export const numbered = (count) => Array.from({ length: count }, (_, n) => `Line ${n}.`);

/** One world and one campaign, with that campaign's usual calls. It is in the core alone unless a `client` is given. */
export async function aFragmentWorld(client = undefined) {
  const library = client ?? (await startCore());
  const { call } = library;
  const { id: worldId } = await call(routes.createWorld, { body: { name: 'Vael' } });
  const newCampaign = async () => (await call(routes.createCampaign, { body: { worldId, name: 'Tides' } })).id;
  const campaignId = await newCampaign();
  const world = { params: { id: worldId }, query: { campaignId } };
  const note = (lines, more = {}) => call(routes.createNote, { ...world, body: { text: asPassages(lines), ...more } });
  const open = ({ id }, more = {}) => call(routes.openFragment, { params: { id }, body: { campaignId, ...more } });
  return {
    ...library,
    worldId,
    campaignId,
    world,
    newCampaign,
    note,
    open,
    openNote: async (lines, more = {}) => open(await note(lines, more)),
    upload: (body, filename = 'letter.txt') => call(routes.uploadFragment, { ...world, query: { filename }, body }),
    turn: ({ id }, more = {}) => call(routes.decipherFragment, { body: { fragmentId: id, campaignId, ...more } }),
    reseal: ({ id }) => call(routes.resealFragment, { params: { id }, body: { campaignId } }),
    search: async (query, more = {}) =>
      (await call(routes.searchLore, { body: { worldId, campaignId, query, ...more } })).results,
    ask: (question) => call(routes.askLorekeeper, { body: { worldId, campaignId, question } }),
    map: (more = {}) => call(routes.neuralMap, { body: { worldId, campaignId, ...more } }),
  };
}

export const indexes = (chunks) => chunks.map(({ index }) => index);
