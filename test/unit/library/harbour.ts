import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';
import { openPage } from './page';

/** For Testing Library's `findBy`, whose own limit of a second a busy machine can reach. */
export const SOON = { timeout: 30_000 };

/** A page with one book open, in a world that has one campaign. */
export async function aHarbour(earlierChatListeners: (() => unknown)[] = []) {
  const plugin = await startPlugin();
  const entries = [{ content: 'ferry' }, { content: 'bell' }];
  const book = await plugin.call(routes.createBook, { body: { name: 'Harbour', entries } });
  const world = await plugin.call(routes.createWorld, { body: { name: 'Coast' } });
  await plugin.call(routes.assignToWorld, { params: { id: world.id }, body: { add: [book.uuid] } });
  const campaign = await plugin.call(routes.createCampaign, { body: { worldId: world.id, name: 'Winter' } });
  const page = openPage(plugin.origin, earlierChatListeners);
  await page.library.ready();
  const opened = await page.library.open(book.uuid);
  const texts = () => opened.value.entries.map(({ content }) => content);
  return { ...page, plugin, book, params: { uuid: book.uuid }, world, campaign, opened, texts };
}
