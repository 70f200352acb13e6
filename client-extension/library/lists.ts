import { batch, type Signal, signal } from '@preact/signals';
import { isEqual } from 'lodash-es';
import type { LibraryLists } from '../../shared/contract/routes';

export const NO_LISTS: LibraryLists = { books: [], worlds: [], campaigns: [], defaultCampaigns: [] };

/** A signal for each list. What a new load leaves unchanged keeps its identity, so nothing is redone for it. */
export function createLists() {
  const books = signal(NO_LISTS.books);
  const worlds = signal(NO_LISTS.worlds);
  const campaigns = signal(NO_LISTS.campaigns);
  const defaultCampaigns = signal(NO_LISTS.defaultCampaigns);
  const replace = (loaded: LibraryLists) =>
    batch(() => {
      renew(books, loaded.books, ({ uuid }) => uuid);
      renew(worlds, loaded.worlds, ({ id }) => id);
      renew(campaigns, loaded.campaigns, ({ id }) => id);
      renew(defaultCampaigns, loaded.defaultCampaigns, ({ owner }) => owner);
    });
  return { books, worlds, campaigns, defaultCampaigns, replace };
}

function renew<Item>(list: Signal<readonly Item[]>, loaded: readonly Item[], key: (item: Item) => unknown) {
  if (isEqual(list.peek(), loaded)) return;
  const held = new Map(list.peek().map((item) => [key(item), item]));
  list.value = loaded.map((item) => {
    const known = held.get(key(item));
    return known && isEqual(known, item) ? known : item;
  });
}
