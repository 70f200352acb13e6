import { pick } from 'lodash-es';
import { routes } from '../../../shared/contract/routes';
import { readRecord } from '../../../shared/record/record';
import type { App } from '../../app';
import { LIBRARY } from '../../backend/queries/event-invalidations';
import { EXTENSION_VERSION } from '../../backend/versions';
import { chatMessages } from '../../host/chat/chat';
import { bookNamed, refreshOrThrow, requireOwnEntries } from '../../library/find-by-name';
import type { RoleForgeApi } from './api-types';
import { searchEntries } from './search-entries';

/** The fields that every record keeps. The others are dropped as a reply ages, so the API leaves them out. */
const LASTING_FIELDS = ['uid', 'world', 'comment', 'strategy', 'stickyCount', 'unplaced'] as const;

export function createApi({ backend, library }: Pick<App, 'backend' | 'library'>): RoleForgeApi {
  async function uuidOf(name: string): Promise<string> {
    await refreshOrThrow(library);
    const book = bookNamed(library, name);
    requireOwnEntries(book);
    return book.uuid;
  }
  const entryParams = async (book: string, uid: number) => ({ uuid: await uuidOf(book), uid });

  return {
    apiVersion: 1,
    version: EXTENSION_VERSION,
    async hasPlugin() {
      await library.ready();
      return backend.status.peek() === 'ready';
    },
    async request(method, path, body) {
      const sent = body instanceof Blob ? body : JSON.stringify(body ?? undefined);
      const request = { method: method.toUpperCase(), path: path.replace(/^\/?/, '/'), body: sent };
      const response = await backend.fetch(request, {});
      // The caller's next message must see the change, and the change's event may come later than that.
      if (request.method !== 'GET' && response.ok) await backend.queries.invalidate(LIBRARY);
      return response;
    },
    async books() {
      await refreshOrThrow(library);
      return structuredClone([...library.books.peek()]);
    },
    async campaign() {
      await refreshOrThrow(library);
      const campaign = library.campaign.peek();
      return campaign && structuredClone({ campaign, books: [...library.activeBooks.peek()] });
    },
    async entries(book, search = '') {
      const { entries } = (await library.open(await uuidOf(book))).peek();
      return structuredClone(searchEntries(entries, search));
    },
    entry: async (book, uid) => backend.call(routes.getEntry, { params: await entryParams(book, uid) }),
    createEntry: async (book, body) => backend.call(routes.addEntry, { params: { uuid: await uuidOf(book) }, body }),
    updateEntry: async (book, uid, body) =>
      backend.call(routes.updateEntry, { params: await entryParams(book, uid), body }),
    async deleteEntry(book, uid) {
      await backend.call(routes.deleteEntry, { params: await entryParams(book, uid) });
    },
    record(messageId) {
      const entries = readRecord(chatMessages()[messageId])?.entries;
      return entries && { messageId, entries: entries.map((entry) => pick(entry, LASTING_FIELDS)) };
    },
  };
}
