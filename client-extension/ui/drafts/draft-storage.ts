/** The start of each kind's `localStorage` keys. These are a stored format. */
const PREFIXES = { entry: 'roleforge:draft:', form: 'roleforge:form-draft:' };

/** One account's drafts of one kind, as JSON in `localStorage`. No method throws where the browser blocks storage. */
export class DraftStorage {
  readonly #prefix: string;

  constructor(kind: keyof typeof PREFIXES, account: string) {
    this.#prefix = `${PREFIXES[kind]}${encodeURIComponent(account)}:`;
  }

  names(): string[] {
    try {
      return Object.keys(localStorage).flatMap((key) => this.#nameOf(key) ?? []);
    } catch {
      return [];
    }
  }

  /** `undefined` if there is no such draft, or it is unreadable. */
  read(name: string): unknown {
    try {
      return JSON.parse(localStorage.getItem(this.#prefix + name) ?? '');
    } catch {
      return undefined;
    }
  }

  /** Stores a draft, or removes it if `undefined`. Returns false if storage is full or blocked. */
  write(name: string, draft: unknown): boolean {
    try {
      if (draft === undefined) localStorage.removeItem(this.#prefix + name);
      else localStorage.setItem(this.#prefix + name, JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  }

  /** Calls the listener when another tab writes or removes a draft. */
  onChangeElsewhere(listener: (name: string) => void, signal: AbortSignal): void {
    const onStorage = ({ key }: StorageEvent) => {
      const name = this.#nameOf(key ?? '');
      if (name !== undefined) listener(name);
    };
    window.addEventListener('storage', onStorage, { signal });
  }

  #nameOf(key: string): string | undefined {
    return key.startsWith(this.#prefix) ? key.slice(this.#prefix.length) : undefined;
  }
}
