import type { LinkedCampaign } from '../../contract/subjects/world-routes';
import type { Campaign } from '../../lore/world';
import { listBooks } from '../books/book-rows';
import { createBook } from '../books/books';
import type { CoreContext } from '../ports/context';
import { assignToCampaign, createCampaign } from './campaigns';
import { assignToWorld, createWorld } from './worlds';

export function createLinkedCampaign(context: CoreContext, given: LinkedCampaign): Campaign {
  const uuidOf = ({ link, keepsScope }: LinkedCampaign['worldLinks'][number]) => {
    const known = listBooks(context.db).find((book) => book.link === link && Boolean(book.keepsScope) === keepsScope);
    return (known ?? createBook(context, { name: link, link, keepsScope })).uuid;
  };
  return context.db.transaction(() => {
    const world = createWorld(context, given.worldName);
    assignToWorld(context, world.id, { add: given.worldLinks.map(uuidOf) });
    const campaign = createCampaign(context, { worldId: world.id, name: given.name });
    return assignToCampaign(context, campaign.id, { add: given.campaignLinks.map(uuidOf) });
  });
}
