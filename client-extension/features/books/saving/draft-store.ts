import { isEqual } from 'lodash-es';
import { randomId } from '../../../../shared/text/random-id';
import type { Draft } from './draft';

const PREFIX = 'roleforge:draft:';

/** The `localStorage` keys with this prefix. Empty where the browser blocks storage. */
function storageKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((storageKey) => storageKey.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Whether any account has left a draft in this browser. */
export function hasStoredDrafts(): boolean {
  return storageKeys(PREFIX).length > 0;
}

function readDraft(storageKey: string): Draft | undefined {
  try {
    const draft: Draft = JSON.parse(localStorage.getItem(storageKey) ?? '');
    return draft.book && draft.base && draft.changes && draft.clashes ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** A draft stored by another tab or an earlier page load. It stays stored until `forget` is called. */
export interface OrphanedDraft {
  readonly draft: Draft;
  forget(): void;
}

/**
 * One account's drafts in `localStorage`. Each page load has its own key prefix, so tabs never overwrite each other.
 */
export class DraftStore {
  readonly #accountPrefix: string;
  readonly #pagePrefix: string;

  constructor(account: string) {
    this.#accountPrefix = `${PREFIX}${encodeURIComponent(account)}:`;
    this.#pagePrefix = `${this.#accountPrefix}${randomId()}:`;
  }

  orphans(): OrphanedDraft[] {
    return storageKeys(this.#accountPrefix).flatMap((storageKey) => {
      const draft = readDraft(storageKey);
      // The tab that wrote the draft may still be open and have stored a newer one, which must stay.
      const forget = () => {
        if (isEqual(readDraft(storageKey), draft)) localStorage.removeItem(storageKey);
      };
      return draft ? [{ draft, forget }] : [];
    });
  }

  /** Stores a draft, or removes it if `undefined`. Returns false if storage is full or blocked. */
  write(key: string, draft: Draft | undefined): boolean {
    try {
      if (draft) localStorage.setItem(this.#pagePrefix + key, JSON.stringify(draft));
      else localStorage.removeItem(this.#pagePrefix + key);
      return true;
    } catch {
      return false;
    }
  }
}
