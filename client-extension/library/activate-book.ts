import { truncate } from 'lodash-es';
import { routes } from '../../shared/contract/routes';
import type { BookSummary } from '../../shared/lore/book';
import type { Campaign } from '../../shared/lore/world';
import type { Backend } from '../backend/backend';
import { UnknownOutcome } from '../backend/transport';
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

/** The names and the world of a new campaign. */
interface Plan {
  readonly name: string;
  readonly worldName: string;
  worldId: number | undefined;
}

/** By book, a plan whose last answer was lost. Names chosen afresh would avoid what it made, and make that twice. */
const unanswered = new Map<string, Plan>();

function planFor(library: Library, book: BookSummary): Plan {
  const title = truncate(book.name, { length: 60 });
  const owner = chatOwner();
  const worlds = library.worlds.peek();
  return {
    name: unusedName(owner ? t`${title} with ${owner.name}` : title, library.campaigns.peek()),
    worldName: unusedName(book.name, worlds),
    worldId: worlds.find(({ lorebooks }) => lorebooks.length === 1 && lorebooks[0] === book.uuid)?.id,
  };
}

async function newCampaignFor(backend: Backend, library: Library, book: BookSummary): Promise<Campaign> {
  const plan = unanswered.get(book.uuid) ?? planFor(library, book);
  unanswered.delete(book.uuid);
  try {
    plan.worldId ??= (await backend.call(routes.createWorld, { body: { name: plan.worldName } })).id;
    await backend.call(routes.assignToWorld, { params: { id: plan.worldId }, body: { add: [book.uuid] } });
    return await backend.call(routes.createCampaign, { body: { worldId: plan.worldId, name: plan.name } });
  } catch (error) {
    if (error instanceof UnknownOutcome) unanswered.set(book.uuid, plan);
    throw error;
  }
}
