import { type ReadonlySignal, signal } from '@preact/signals';
import { debounce, isEmpty } from 'lodash-es';
import { STALE_ENTRY, type StaleEntry } from '../../../../shared/contract/entry-routes';
import { routes } from '../../../../shared/contract/routes';
import { errorMessage } from '../../../../shared/errors/error-message';
import { Refusal } from '../../../../shared/errors/refusal';
import type { StoredEntry } from '../../../../shared/lore/book';
import { entryTitle } from '../../../../shared/lore/entry';
import type { App } from '../../../app';
import { coalesce } from '../../../backend/coalesce';
import { isNoAnswer } from '../../../backend/transport';
import {
  afterWrite,
  asTyped,
  type Changes,
  type Draft,
  draftKey,
  isHeld,
  keyOf,
  outgoing,
  rebase,
  retried,
  withEdit,
} from './draft';
import type { DraftStore, Leftover } from './draft-store';

const PAUSE_MS = 600;
const LONGEST_PAUSE_MS = 5_000;
const RETRY_MS = 5_000;
const ANSWER_MS = 20_000;

type OutboxApp = Pick<App, 'backend' | 'library'>;

/** Takes every edit of an entry, keeps it in the browser, and sends it until the plugin has it. */
export class Outbox {
  /** Why nothing gets through at present. */
  readonly outage = signal<string | undefined>(undefined);
  /** True while the browser would not store a draft, which a reload would then lose. */
  readonly volatile = signal(false);
  readonly #drafts = signal<ReadonlyMap<string, Draft>>(new Map());
  readonly #app: OutboxApp;
  readonly #store: DraftStore;
  readonly #onHeld: (title: string) => void;
  readonly #unstored = new Set<string>();
  readonly #sending = coalesce(() => this.#sendAll());
  readonly #sendSoon = debounce(this.#sending, PAUSE_MS, { maxWait: LONGEST_PAUSE_MS });
  readonly #sendLater = debounce(this.#sending, RETRY_MS);
  #leftovers: readonly Leftover[];

  constructor(app: OutboxApp, store: DraftStore, onHeld: (title: string) => void, lifetime: AbortSignal) {
    this.#app = app;
    this.#store = store;
    this.#onHeld = onHeld;
    this.#leftovers = store.leftovers();
    const flush = () => void this.flush();
    const until = { signal: lifetime };
    app.backend.onCatchUp(flush, lifetime);
    app.backend.on('lorebook.created', ({ uuid }) => this.#retryRestored(uuid), lifetime);
    app.backend.on('lorebook.entryAdded', ({ uuid, uids }) => this.#retryRestored(uuid, uids), lifetime);
    window.addEventListener('online', flush, until);
    // A phone may never come back to a page that it has put away.
    document.addEventListener('visibilitychange', flush, until);
    window.addEventListener('beforeunload', (event) => this.volatile.peek() && event.preventDefault(), until);
    lifetime.addEventListener('abort', () => {
      this.#sendSoon.cancel();
      this.#sendLater.cancel();
    });
    this.#adoptLeftovers();
    flush();
  }

  /** By `draftKey`. */
  get drafts(): ReadonlySignal<ReadonlyMap<string, Draft>> {
    return this.#drafts;
  }

  /** The entry with its unsaved edits. */
  typed(book: string, stored: StoredEntry): StoredEntry {
    const draft = this.#drafts.value.get(draftKey(book, stored.uid));
    return draft ? { ...stored, ...draft.changes } : stored;
  }

  edit(book: string, seen: StoredEntry, changes: Changes): void {
    const key = draftKey(book, seen.uid);
    this.#put(key, withEdit(this.#drafts.peek().get(key), book, seen, changes));
    this.#sendSoon();
  }

  /** Carries out the user's decision on a held draft. To drop the draft, return nothing. */
  decide(key: string, decision: (draft: Draft) => Draft | undefined): Promise<void> {
    this.#revise(key, decision);
    return this.flush();
  }

  /** Sends what is waiting. It never rejects: what could not be sent stays. */
  flush(): Promise<void> {
    this.#sendSoon.cancel();
    return this.#sending();
  }

  #revise(key: string, revision: (draft: Draft) => Draft | undefined): void {
    const draft = this.#drafts.peek().get(key);
    if (draft) this.#put(key, revision(draft));
  }

  #put(key: string, given: Draft | undefined): boolean {
    const draft = isEmpty(given?.changes) ? undefined : given;
    const drafts = new Map(this.#drafts.peek());
    const before = drafts.get(key);
    if (draft) drafts.set(key, draft);
    else drafts.delete(key);
    this.#drafts.value = drafts;

    const stored = this.#store.write(key, draft);
    if (stored || !draft) this.#unstored.delete(key);
    else this.#unstored.add(key);
    this.volatile.value = this.#unstored.size > 0;
    if (draft && isHeld(draft) && !(before && isHeld(before))) this.#onHeld(entryTitle(asTyped(draft)));
    return stored;
  }

  /** What comes back from the trash can take the edits that were refused while it was there. */
  #retryRestored(uuid: string, uids?: readonly number[]): void {
    for (const [key, { book, base, refusal }] of this.#drafts.peek()) {
      if (refusal !== undefined && book === uuid && (!uids || uids.includes(base.uid))) void this.decide(key, retried);
    }
  }

  /** Two pages may have left drafts of one entry. The second waits for the first, and then meets it as a clash. */
  #adoptLeftovers(): void {
    this.#leftovers = this.#leftovers.filter(({ draft, forget }) => {
      const key = keyOf(draft);
      if (this.#drafts.peek().has(key)) return true;
      if (this.#put(key, retried(draft))) forget();
      return false;
    });
  }

  async #sendAll(): Promise<void> {
    try {
      do {
        this.#adoptLeftovers();
        await this.#sendEach();
      } while (this.#leftovers.some(({ draft }) => !this.#drafts.peek().has(keyOf(draft))));
      this.outage.value = undefined;
    } catch (error) {
      this.outage.value = errorMessage(error);
      this.#sendLater();
    }
  }

  /** A write at which the plugin fails must not hold back the others. Where it does not answer, they need not be tried. */
  async #sendEach(): Promise<void> {
    const failures: Refusal[] = [];
    for (const key of this.#drafts.peek().keys()) {
      await this.#send(key).catch((error) => {
        if (!(error instanceof Refusal) || isNoAnswer(error)) throw error;
        failures.push(error);
      });
    }
    if (failures.length > 0) throw failures[0];
  }

  /** Rejects only where the same write may succeed later. */
  async #send(key: string): Promise<void> {
    const draft = this.#drafts.peek().get(key);
    const changes = draft && outgoing(draft);
    if (!draft || !changes) return;
    this.#put(key, { ...draft, sent: changes });
    try {
      const saved = await this.#write(draft, changes);
      this.#revise(key, (latest) => afterWrite(latest, changes, saved));
      // That was an old write repeated, and what was typed since is still to go.
      if (draft.sent) await this.#send(key);
    } catch (error) {
      if (!(error instanceof Refusal) || error.kind === 'unavailable') throw error;
      if (error.code !== STALE_ENTRY) {
        return this.#revise(key, (latest) => ({ ...latest, sent: undefined, refusal: error.message }));
      }
      const { current } = error.details as StaleEntry;
      this.#revise(key, (latest) => ({ ...rebase(latest, current), sent: undefined }));
      await this.#app.library.refresh();
      await this.#send(key);
    }
  }

  async #write({ book, base, overrules }: Draft, changes: Changes): Promise<StoredEntry> {
    const { backend, library } = this.#app;
    const body = { ...changes, baseRevision: base.revision, keepVersion: overrules };
    const params = { uuid: book, uid: base.uid };
    const saved = await backend.call(routes.updateEntry, { params, body }, { signal: AbortSignal.timeout(ANSWER_MS) });
    // Until the library shows the write, dropping the draft would put the old text back in the form.
    const unseen = library.loadError.peek();
    if (unseen !== undefined) throw new Error(unseen);
    return saved;
  }
}
