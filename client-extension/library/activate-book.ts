import { truncate } from 'lodash-es';
import { routes } from '../../shared/contract/routes';
import type { BookSummary } from '../../shared/lore/book';
import type { Campaign, World } from '../../shared/lore/world';
import type { Backend } from '../backend/backend';
import { chatOwner } from '../host/chat/chat';
import { t } from '../host/translate';
import type { Library } from './library';
import { unusedName } from './taken-names';

/** Makes a book active in the open chat. A chat with no campaign gets a new one, in a world with only that book. */
export async function activateBookInChat(backend: Backend, library: Library, book: BookSummary): Promise<void> {
  const current = library.campaign.peek();
  if (current) await backend.call(routes.assignToCampaign, { params: { id: current.id }, body: { add: [book.uuid] } });
  else await library.bindWhenResolved(() => newCampaignFor(backend, library, book));
}

async function newCampaignFor(backend: Backend, library: Library, book: BookSummary): Promise<Campaign> {
  const title = truncate(book.name, { length: 60 });
  const owner = chatOwner();
  const name = unusedName(owner ? t`${title} with ${owner.name}` : title, library.campaigns.peek());
  const world = await worldWithOnly(backend, library, book);
  return backend.call(routes.createCampaign, { body: { worldId: world.id, name } });
}

async function worldWithOnly(backend: Backend, library: Library, book: BookSummary): Promise<World> {
  const worlds = library.worlds.peek();
  const existing = worlds.find(({ lorebooks }) => lorebooks.length === 1 && lorebooks[0] === book.uuid);
  if (existing) return existing;
  const { id } = await backend.call(routes.createWorld, { body: { name: unusedName(book.name, worlds) } });
  return backend.call(routes.assignToWorld, { params: { id }, body: { add: [book.uuid] } });
}
