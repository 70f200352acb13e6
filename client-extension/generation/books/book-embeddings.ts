import { effect } from '@preact/signals';
import { difference, union, without } from 'lodash-es';
import { dropCollection, type EmbeddedText, syncCollection } from '../../host/models/embeddings';
import { setting } from '../../host/settings';
import type { Library } from '../../library/library';

/** The collections that books have in Vector Storage, which cannot list them itself. */
const bookCollections = () =>
  setting<readonly string[]>('bookCollections', (stored) => (Array.isArray(stored) ? stored.map(String) : []));

/** The name of a book's vector collection. A linked book's id is its name, so unsafe characters are escaped. */
export function collectionOfBook(id: string): string {
  return `book-${id.replace(/[^a-z0-9-]/g, (character) => `-${character.charCodeAt(0)}-`).slice(0, 200)}`;
}

export const hasCollection = (id: string) => bookCollections().peek().includes(collectionOfBook(id));

export function syncBookCollection(id: string, texts: readonly EmbeddedText[]): Promise<void> {
  if (!hasCollection(id)) bookCollections().value = [...bookCollections().peek(), collectionOfBook(id)];
  return syncCollection(collectionOfBook(id), texts);
}

/** Deletes a book's embeddings, which hold its text, once it is gone from the library, also if no tab was open then. */
export function dropEmbeddingsOfDeletedBooks({ books, isLoaded }: Library, lifetime: AbortSignal): void {
  let previous: readonly string[] = [];
  const stop = effect(() => {
    if (!isLoaded.value) return;
    const current = books.value.map(({ uuid, link }) => collectionOfBook(link ?? uuid));
    // A book that was embedded by the first release is not in the setting.
    for (const collection of difference(union(bookCollections().peek(), previous), current)) void drop(collection);
    previous = current;
  });
  lifetime.addEventListener('abort', stop);
}

async function drop(collection: string): Promise<void> {
  const listed = bookCollections();
  if (listed.peek().includes(collection)) listed.value = without(listed.peek(), collection);
  await dropCollection(collection).catch(() => {
    // Listed again, it is dropped at the library's next change.
    listed.value = union(listed.peek(), [collection]);
  });
}
