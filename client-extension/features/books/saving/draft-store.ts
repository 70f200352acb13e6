import { isEqual } from 'lodash-es';
import { randomId } from '../../../../shared/text/random-id';
import { DraftStorage } from '../../../ui/drafts/draft-storage';
import type { Draft } from './draft';

/** A closing page writes and removes this name of its own, so that the other tabs get a storage event. */
const PAGE_CLOSED = 'closed';

/** A draft stored by another tab or an earlier page load. It stays stored until `forget` is called. */
export interface OrphanedDraft {
  readonly name: string;
  readonly draft: Draft;
  /** The draft as it is now: the tab that wrote it may still be open, and have changed or saved it. */
  reread(): OrphanedDraft | undefined;
  forget(): void;
}

/** One account's drafts of entries. Each page load has its own names, so tabs never overwrite each other. */
export class DraftStore {
  readonly #storage: DraftStorage;
  readonly #pagePrefix = `${randomId()}:`;

  constructor(account: string) {
    this.#storage = new DraftStorage('entry', account);
  }

  /** The drafts of every other page, or of the one with this prefix. */
  orphans(pagePrefix = ''): OrphanedDraft[] {
    const names = this.#storage
      .names()
      .filter((name) => name.startsWith(pagePrefix) && !name.startsWith(this.#pagePrefix));
    return names.flatMap((name) => this.#orphanNamed(name) ?? []);
  }

  /** Stores a draft, or removes it if `undefined`. Returns false if storage is full or blocked. */
  write(key: string, draft: Draft | undefined): boolean {
    return this.#storage.write(this.#pagePrefix + key, draft);
  }

  /** Tells the other tabs that this one leaves its drafts to them. */
  announceClosing(): void {
    this.#storage.write(this.#pagePrefix + PAGE_CLOSED, true);
    this.#storage.write(this.#pagePrefix + PAGE_CLOSED, undefined);
  }

  onOtherPageClosed(listener: (pagePrefix: string) => void, signal: AbortSignal): void {
    this.#storage.onChangeElsewhere(
      (name) => name.endsWith(`:${PAGE_CLOSED}`) && listener(name.slice(0, -PAGE_CLOSED.length)),
      signal,
    );
  }

  /** Calls the listener with the key of each of this page's drafts that another tab takes over. */
  onTakenOver(listener: (key: string) => void, signal: AbortSignal): void {
    this.#storage.onChangeElsewhere((name) => {
      if (name.startsWith(this.#pagePrefix) && !this.#read(name)) listener(name.slice(this.#pagePrefix.length));
    }, signal);
  }

  #orphanNamed(name: string): OrphanedDraft | undefined {
    const draft = this.#read(name);
    const forget = () => {
      if (isEqual(this.#read(name), draft)) this.#storage.write(name, undefined);
    };
    return draft && { name, draft, reread: () => this.#orphanNamed(name), forget };
  }

  #read(name: string): Draft | undefined {
    const draft = this.#storage.read(name) as Draft | null | undefined;
    return draft?.book && draft.base && draft.changes && draft.clashes ? draft : undefined;
  }
}
