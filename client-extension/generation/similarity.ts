import { debounce } from 'lodash-es';
import type { IndexedBook } from '../../shared/engine/indexed-book';
import type { ExternalActivation } from '../../shared/engine/scan-input';
import { errorMessage } from '../../shared/errors/error-message';
import type { Message } from '../../shared/lore/message';
import type { Similarity } from '../../shared/record/record';
import { previewMacros } from '../host/chat/macros';
import { vectorSettings } from '../host/models/embedding-source';
import {
  queryCollections,
  syncCollection,
  type WorldInfoEmbedding,
  worldInfoEmbedding,
} from '../host/models/embeddings';
import { resetWarning, warnOnce } from '../host/page/toasts';
import { t } from '../host/translate';
import { withTimeout } from './with-timeout';

const SEARCH_MS = 1000;
const TOPIC = 'similarity';

export interface SimilarEntries {
  readonly similarity: Similarity;
  readonly externalActivations: readonly ExternalActivation[];
}

interface Collection {
  /** What it was last made to hold. */
  readonly stamp: string;
  readonly synced: Promise<void>;
}

/** Finds the entries of a campaign's books that are near the chat in meaning. The host does so for its own. */
export class SimilaritySearch {
  readonly #collections = new WeakMap<IndexedBook, Collection>();

  /** Embeds new and edited entries in the background, once the edits have paused. */
  readonly prepare = debounce((books: readonly IndexedBook[]) => {
    const settings = worldInfoEmbedding();
    // A failure is tried again, and told, on the next turn.
    if (settings) for (const book of takingPart(books, settings)) this.#sync(book, settings).catch(() => {});
  }, 1500);

  /** Never rejects, and never takes longer than a second. */
  async find(books: readonly IndexedBook[], scanned: readonly Message[]): Promise<SimilarEntries> {
    const settings = worldInfoEmbedding();
    if (!settings) return { similarity: 'no-source', externalActivations: [] };
    const searched = takingPart(books, settings);
    if (searched.length === 0) return { similarity: 'searched', externalActivations: [] };
    try {
      const externalActivations = await withTimeout(SEARCH_MS, (signal) =>
        this.#search(searched, scanned, settings, signal),
      );
      if (!externalActivations) throw new Error(t`it took more than a second`);
      resetWarning(TOPIC);
      return { similarity: 'searched', externalActivations };
    } catch (error) {
      warnOnce(TOPIC, t`Vectorized entries fire by key only while the embedding source fails: ${errorMessage(error)}`);
      return { similarity: 'failed', externalActivations: [] };
    }
  }

  async #search(
    books: readonly IndexedBook[],
    scanned: readonly Message[],
    settings: WorldInfoEmbedding,
    signal: AbortSignal,
  ): Promise<ExternalActivation[]> {
    await Promise.all(books.map((book) => this.#sync(book, settings)));
    const latest = scanned.slice(-settings.queryDepth).reverse();
    const query = latest.map(({ mes }) => previewMacros(mes).trim()).join('\n');
    const byCollection = new Map(books.map((book) => [collectionOf(book), book.label.id]));
    const options = { limit: settings.maxEntries, threshold: settings.threshold, signal };
    const hits = await queryCollections([...byCollection.keys()], query, options);
    return hits.map(({ collection, id }) => ({ book: byCollection.get(collection) ?? '', uid: id, reason: 'similar' }));
  }

  #sync(book: IndexedBook, { allEntries }: WorldInfoEmbedding): Promise<void> {
    const stamp = `${book.edits} ${JSON.stringify(vectorSettings())}`;
    const known = this.#collections.get(book);
    if (known?.stamp === stamp) return known.synced;
    const texts = book
      .candidates()
      .filter(({ entry, body }) => entry.enabled && body !== '' && (allEntries || entry.vectorized))
      .map(({ entry, body }) => ({ id: entry.uid, text: body }));
    const synced = syncCollection(collectionOf(book), texts);
    synced.catch(() => this.#collections.delete(book));
    this.#collections.set(book, { stamp, synced });
    return synced;
  }
}

function takingPart(books: readonly IndexedBook[], { allEntries }: WorldInfoEmbedding): IndexedBook[] {
  return books.filter((book) => allEntries || book.stats.hasVectorized);
}

/** A linked book's id is its name, which may hold anything. */
function collectionOf({ label }: IndexedBook): string {
  return `book-${label.id.replace(/[^a-z0-9-]/g, (character) => `-${character.charCodeAt(0)}-`).slice(0, 200)}`;
}
