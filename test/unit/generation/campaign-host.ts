import { signal } from '@preact/signals';
import { DEFAULT_SETTINGS } from '../../../shared/lore/book';
import { newEntry } from '../../../shared/lore/entry';
import type { FakeHost } from './fake-host';

/** A library book whose entries are numbered from 0, and scan only the latest message. */
export function aLibraryBook(name, entries, rules = 'roleforge') {
  return {
    uuid: crypto.randomUUID(),
    name,
    link: null,
    settings: { ...DEFAULT_SETTINGS[rules], scan_depth: 1 },
    entries: entries.map((fields, uid) => newEntry(uid, fields, rules)),
  };
}

/** Starts a host whose chat is bound to a campaign with these books. */
export async function withCampaign(host: FakeHost, books) {
  const library = {
    books: signal(books),
    activeBooks: signal(books),
    campaign: signal({ worldState: '' }),
    campaignUnavailable: signal(false),
    open: async (uuid) => signal(books.find((book) => book.uuid === uuid)),
  };
  Object.assign(host.chatMetadata, { roleforge: { campaignId: 1 } });
  Object.assign(host, { saveMetadata: async () => {} }).start({ ourEngine: false, library });
  await host.generation.ready();
  return host;
}

export const textsIn = ({ activated }: FakeHost) => activated.map(({ content }) => content);
