import { isEqual } from 'lodash-es';
import { randomId } from '../../../../shared/text/random-id';
import { DraftStorage } from '../../../ui/drafts/draft-storage';
import type { Draft } from './draft';

/** Written and removed at once, so that the other tabs get a storage event. */
const PAGE_CLOSED = 'closed';

/** A draft stored by another tab or an earlier page load. It stays stored until `forget` is called. */
export interface OrphanedDraft {
  readonly draft: Draft;
  forget(): void;
}

/** One account's drafts of entries. Each page load has its own names, so tabs never overwrite each other. */
export class DraftStore {
  readonly #storage: DraftStorage;
  readonly #pagePrefix = `${randomId()}:`;

  constructor(account: string) {
    this.#storage = new DraftStorage('entry', account);
  }

  orphans(): OrphanedDraft[] {
    return this.#storage.names().flatMap((name) => {
      const draft = name.startsWith(this.#pagePrefix) ? undefined : this.#read(name);
      // The tab that wrote the draft may still be open and have stored a newer one, which must stay.
      const forget = () => {
        if (isEqual(this.#read(name), draft)) this.#storage.write(name, undefined);
      };
      return draft ? [{ draft, forget }] : [];
    });
  }

  /** Stores a draft, or removes it if `undefined`. Returns false if storage is full or blocked. */
  write(key: string, draft: Draft | undefined): boolean {
    return this.#storage.write(this.#pagePrefix + key, draft);
  }

  /** Tells the other tabs that this one leaves its drafts to them. */
  announceClosing(): void {
    this.#storage.write(PAGE_CLOSED, true);
    this.#storage.write(PAGE_CLOSED, undefined);
  }

  onOtherPageClosed(listener: () => void, signal: AbortSignal): void {
    this.#storage.onChangeElsewhere((name) => name === PAGE_CLOSED && listener(), signal);
  }

  /** Calls the listener with the key of each of this page's drafts that another tab takes over. */
  onTakenOver(listener: (key: string) => void, signal: AbortSignal): void {
    this.#storage.onChangeElsewhere((name) => {
      if (name.startsWith(this.#pagePrefix) && !this.#read(name)) listener(name.slice(this.#pagePrefix.length));
    }, signal);
  }

  #read(name: string): Draft | undefined {
    const draft = this.#storage.read(name) as Draft | null | undefined;
    return draft?.book && draft.base && draft.changes && draft.clashes ? draft : undefined;
  }
}
