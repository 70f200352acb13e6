import { isEqual } from 'lodash-es';
import { randomId } from '../../../../shared/text/random-id';
import type { Draft } from './draft';

const PREFIX = 'roleforge:draft:';

/** A browser can be set to refuse all storage. */
function storedNames(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Whether any account has left a draft in this browser. */
export function holdsDrafts(): boolean {
  return storedNames(PREFIX).length > 0;
}

function read(name: string): Draft | undefined {
  try {
    const draft: Draft = JSON.parse(localStorage.getItem(name) ?? '');
    return draft.book && draft.base && draft.changes && draft.clashes ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** A draft that another page stored. It stays stored until `forget` is called. */
export interface Leftover {
  readonly draft: Draft;
  forget(): void;
}

/** One account's drafts in this browser. Each page writes under its own name, so that no tab replaces another's. */
export class DraftStore {
  readonly #account: string;
  readonly #page: string;

  constructor(account: string) {
    this.#account = `${PREFIX}${encodeURIComponent(account)}:`;
    this.#page = `${this.#account}${randomId()}:`;
  }

  leftovers(): Leftover[] {
    return storedNames(this.#account).flatMap((name) => {
      const draft = read(name);
      // Its page may still be open, and have stored more typing since.
      const forget = () => {
        if (isEqual(read(name), draft)) localStorage.removeItem(name);
      };
      return draft ? [{ draft, forget }] : [];
    });
  }

  /** Stores a draft, or removes it. False where the browser has no room or allows no storage. */
  write(key: string, draft: Draft | undefined): boolean {
    try {
      if (draft) localStorage.setItem(this.#page + key, JSON.stringify(draft));
      else localStorage.removeItem(this.#page + key);
      return true;
    } catch {
      return false;
    }
  }
}
