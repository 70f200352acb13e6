import { isEmpty, isEqual, remove } from 'lodash-es';
import { routes } from '../../../shared/contract/routes';
import type { NativeHistoryItem, NativeVersion } from '../../../shared/contract/subjects/native-history-routes';
import { BURST_MS, losesText } from '../../../shared/lore/versions';
import type { EditOutcome } from '../../../shared/native/file-edit';
import type { ReplacedVersion } from '../../../shared/native/replaced-versions';
import type { Backend } from '../../backend/backend';
import { coalesce } from '../../backend/coalesce';
import { isLastingRefusal } from '../../backend/transport';

type Unsent = { readonly book: string } & ({ readonly items: readonly NativeHistoryItem[] } | { readonly to: string });

/**
 * Keeps what RoleForge replaces or deletes in native books, in the core. No edit waits for that or fails with it: while
 * the core is unavailable, the versions stay in the page and are sent when it is back.
 */
export class NativeHistory {
  readonly #backend: Backend;
  readonly #unsent: Unsent[] = [];
  readonly #burstEnds = new Map<string, number>();
  readonly #send = coalesce(() => this.#sendAll());

  constructor(backend: Backend, lifetime: AbortSignal) {
    this.#backend = backend;
    backend.onCatchUp(() => void this.#send(), lifetime);
  }

  /** Autosaves of one entry in quick succession, marked by `inBurst`, add one version between them. */
  add(book: string, { changes, returned }: EditOutcome, inBurst: boolean): void {
    const returns = [...returned].map(([uid, as]) => ({ kind: 'returned', uid, as }) as const);
    this.#enqueue(book, [...this.#itemsOf(book, changes, inBurst), ...returns]);
  }

  /** For versions that something other than an edit of ours has replaced. */
  addReplaced(book: string, versions: readonly ReplacedVersion[]): void {
    this.#enqueue(book, this.#itemsOf(book, versions, false));
  }

  move(book: string, to: string): void {
    // A write would make a library for an account that has none.
    if (!this.#backend.hasLibrary.peek() && this.#unsent.length === 0) return;
    this.#unsent.push({ book, to });
    void this.#send();
  }

  /** Newest first: an entry's earlier versions or, without `uid`, the book's deleted entries. */
  async versions(book: string, uid?: number): Promise<NativeVersion[]> {
    await this.#send();
    return this.#backend.call(routes.nativeHistory, { query: { book, uid } });
  }

  async clear(book: string): Promise<void> {
    await this.#send();
    await this.#backend.call(routes.clearNativeHistory, { query: { book } });
  }

  #itemsOf(book: string, versions: readonly ReplacedVersion[], inBurst: boolean): NativeHistoryItem[] {
    const replacedAt = new Date().toISOString();
    return versions.flatMap((version) => {
      const { uid, before: entry, after } = version;
      if (!entry || !this.#isWorthKeeping(book, version, inBurst)) return [];
      return [{ kind: after ? 'changed' : 'deleted', uid, replacedAt, entry }];
    });
  }

  #enqueue(book: string, items: readonly NativeHistoryItem[]): void {
    if (items.length === 0) return;
    this.#unsent.push({ book, items });
    void this.#send();
  }

  #isWorthKeeping(book: string, { uid, before, after }: ReplacedVersion, inBurst: boolean): boolean {
    if (!after) return Boolean(before?.content || before?.comment || !isEmpty(before?.key));
    // A change of `displayIndex` alone adds no version, because dragging one entry renumbers many.
    if (isEqual({ ...before, displayIndex: 0 }, { ...after, displayIndex: 0 })) return false;
    const key = `${uid}:${book}`;
    const isSameBurst = inBurst && Date.now() < (this.#burstEnds.get(key) ?? 0);
    if (isSameBurst && !losesText(String(before?.content ?? ''), String(after.content ?? ''))) return false;
    this.#burstEnds.set(key, inBurst ? Date.now() + BURST_MS : 0);
    return true;
  }

  async #sendAll(): Promise<void> {
    for (let body = this.#unsent[0]; body; body = this.#unsent[0]) {
      try {
        if ('to' in body) await this.#backend.call(routes.moveNativeHistory, { body });
        else await this.#backend.call(routes.addNativeHistory, { body });
      } catch (error) {
        if (!isLastingRefusal(error)) return;
        console.warn(error);
      }
      remove(this.#unsent, (unsent) => unsent === body);
    }
  }
}
