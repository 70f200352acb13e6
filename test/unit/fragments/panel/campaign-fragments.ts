import { FragmentStores } from '../../../../client-extension/features/fragments/fragment-stores';
import { routes } from '../../../../shared/contract/routes';
import { startPlugin } from '../../../support/plugin';
import { asPassages, numbered } from '../../core/fragments/fragment-world';
import { openPage } from '../../library/page';

/** A page whose chat plays a campaign with one sealed note of nine passages. */
export async function aCampaignWithFragment() {
  const plugin = await startPlugin();
  const { id: worldId } = await plugin.call(routes.createWorld, { body: { name: 'Vael' } });
  const campaign = await plugin.call(routes.createCampaign, { body: { worldId, name: 'Low Tide' } });
  const text = asPassages(['Oswin Thrale sank the Marigold.', ...numbered(8)]);
  await plugin.call(routes.createNote, { params: { id: worldId }, body: { title: 'Ledger', text } });

  const page = openPage(plugin.origin);
  Object.assign(page.host, { extensionSettings: {}, saveSettingsDebounced() {} });
  const stores = new FragmentStores(page, page.signal);
  await page.library.ready();
  await page.library.bind(campaign);
  const store = stores.forCampaign.value;
  const [fragment] = await store.loaded();
  const reseal = () =>
    plugin.call(routes.resealFragment, { params: { id: fragment.id }, body: { campaignId: campaign.id } });
  return { page, plugin, stores, store, fragment, reseal };
}
