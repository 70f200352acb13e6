import { pick } from 'lodash-es';
import { readRecord } from '../../../shared/record/record';
import type { App } from '../../app';
import { LIBRARY } from '../../backend/queries/event-invalidations';
import { EXTENSION_VERSION } from '../../backend/versions';
import { chatMessages } from '../../host/chat/chat';
import { nativeNameOf } from '../../library/book-id';
import { refreshOrThrow } from '../../library/find-by-name';
import type { RoleForgeApi } from './api-types';
import { entriesContaining } from './entries-containing';

/** The fields that every record keeps. The others are dropped as a reply ages, so the API leaves them out. */
const LASTING_FIELDS = ['uid', 'world', 'comment', 'strategy', 'stickyCount', 'unplaced'] as const;

export function createApi({ backend, library }: Pick<App, 'backend' | 'library'>): RoleForgeApi {
  const idOf = async (name: string) =>
    (await import('../../library/find-editable-book')).findEditableBook(library, name);
  const edits = async () => (await import('../../library/edits/book-edits')).bookEdits({ backend, library });

  return {
    apiVersion: 1,
    version: EXTENSION_VERSION,
    async hasPlugin() {
      await library.ready();
      return backend.status.peek() === 'ready' && backend.versions.peek() !== undefined;
    },
    async request(method, path, body) {
      const sent = body instanceof Blob ? body : JSON.stringify(body ?? undefined);
      const request = { method: method.toUpperCase(), path: path.replace(/^\/?/, '/'), body: sent };
      if (request.method === 'GET') await backend.catchUp();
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
      const id = await idOf(book);
      const nativeName = nativeNameOf(id);
      if (nativeName !== undefined) await (await library.native()).book(nativeName).refresh();
      const { entries } = (await library.open(id)).peek();
      return structuredClone(entriesContaining(entries, search));
    },
    entry: async (book, uid) => structuredClone(await (await edits()).getEntry(await idOf(book), uid)),
    createEntry: async (book, fields) => structuredClone(await (await edits()).addEntry(await idOf(book), fields)),
    updateEntry: async (book, uid, fields) =>
      structuredClone(await (await edits()).updateEntry(await idOf(book), uid, fields)),
    async deleteEntry(book, uid) {
      await (await edits()).deleteEntry(await idOf(book), uid);
    },
    record(messageId) {
      const entries = readRecord(chatMessages()[messageId])?.entries;
      return entries && { messageId, entries: entries.map((entry) => pick(entry, LASTING_FIELDS)) };
    },
  };
}
