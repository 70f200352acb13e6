import type { Entry } from './entry';
import type { Filing } from './filing';
import type { RuleSet } from './rule-set';

/** A `null` setting is unstated: a `sillytavern` book then follows the user's World Info settings. */
export interface BookSettings {
  readonly rules: RuleSet;
  readonly scan_depth: number | null;
  readonly token_budget: number | null;
  readonly recursive_scanning: boolean | null;
  /** How many recursion passes may activate this book's entries. */
  readonly recursion_limit: number | null;
  /** This book's constants are charged to the budget before other entries, whatever their order. Absent while off. */
  readonly constants_first?: boolean;
  /** At a depth where this book has an entry, entries stand by their order and not by their role. Absent while off. */
  readonly order_before_role?: boolean;
}

export const DEFAULT_SETTINGS = {
  sillytavern: {
    rules: 'sillytavern',
    scan_depth: null,
    token_budget: null,
    recursive_scanning: null,
    recursion_limit: null,
  },
  roleforge: { rules: 'roleforge', scan_depth: 4, token_budget: 2048, recursive_scanning: true, recursion_limit: 5 },
} as const satisfies Record<RuleSet, BookSettings>;

/** A book's setting, or its rule set's default where the book leaves it unstated. */
export function settingOf<Name extends keyof BookSettings>(settings: BookSettings, name: Name): BookSettings[Name] {
  const usual: BookSettings = DEFAULT_SETTINGS[settings.rules];
  return settings[name] ?? usual[name];
}

/** A book as a file holds it: no identity and no history. Its folder and tags are absent while it has none. */
export interface BookContent extends Partial<Filing> {
  readonly name: string;
  readonly description: string;
  readonly settings: BookSettings;
  /** Settings that the book's file stated but SillyTavern ignores. They are shown, and applied only on request. */
  readonly dormantSettings: Partial<Omit<BookSettings, 'rules' | 'constants_first' | 'order_before_role'>>;
  /** Fields of an imported file that RoleForge does not model, kept for export. */
  readonly foreign: Readonly<Record<string, unknown>>;
  /** Their order breaks ties of `insertion_order`. */
  readonly entries: readonly Entry[];
}

/** A book in the library, without its entries. */
export interface BookSummary extends Omit<BookContent, 'entries' | 'foreign'> {
  readonly uuid: string;
  /** The name of the native book that this book links to. A linked book stores no entries of its own. */
  readonly link: string | null;
  /** Set on a link that does not activate its book: that stays with the character or persona that SillyTavern gives it. */
  readonly keepsScope?: boolean;
  /** The native books that are left out of every chat that has this book, which is a copy of them. Absent if none. */
  readonly replaces?: readonly string[];
  readonly entryCount: number;
  /** Rises with every change to the book or to one of its entries. */
  readonly revision: number;
  /** ISO 8601, as are all stored times. */
  readonly createdAt: string;
  readonly updatedAt: string;
}

export interface StoredEntry extends Entry {
  /** Rises with every change to this entry; a write that names an older one is a conflict. */
  readonly revision: number;
  readonly updatedAt: string;
}

export interface Book extends BookSummary, Pick<BookContent, 'foreign'> {
  readonly entries: readonly StoredEntry[];
}
