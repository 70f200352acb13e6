import { DEFAULT_WORLD_INFO_SETTINGS } from '../../shared/checkup/checkup-context';
import { IndexedBook } from '../../shared/engine/indexed-book';
import { scan } from '../../shared/engine/scan';
import type { Ports, ScanInput, WorldInfoSettings } from '../../shared/engine/scan-input';
import { type BookSettings, DEFAULT_SETTINGS } from '../../shared/lore/book';
import { type EntryFields, newEntry } from '../../shared/lore/entry';

/** Entries are numbered from 0. One that has no content gets its number, as `#0`. */
export function aBook(entries: readonly Partial<EntryFields>[], settings: Partial<BookSettings> = {}, name = 'Book') {
  const rules = settings.rules ?? 'roleforge';
  return new IndexedBook(
    { id: name, name, native: false, settings: { ...DEFAULT_SETTINGS[rules], ...settings } },
    entries.map((fields, uid) => newEntry(uid, { content: `#${uid}`, ...fields }, rules)),
  );
}

export const aHostBook = (entries: readonly Partial<EntryFields>[], settings: Partial<BookSettings> = {}) =>
  aBook(entries, { ...settings, rules: 'sillytavern' }, 'Imported');

export type Changes = Partial<Omit<ScanInput, 'settings'>> & { settings?: Partial<WorldInfoSettings> };

/** `messages` are oldest first. */
export function anInput(
  books: IndexedBook | IndexedBook[],
  messages: string | readonly string[],
  changes: Changes = {},
): ScanInput {
  const lines = [messages].flat();
  return {
    books: [books].flat().map((book) => ({ book, tier: 'global' })),
    chat: { length: lines.length, textAt: (back) => lines.at(-1 - back) ?? '', countReplies: () => lines.length >> 1 },
    readSource: () => '',
    injects: [],
    trigger: 'normal',
    speaker: { file: 'Marlow', tags: [] },
    budget: 100_000,
    timers: [],
    externalActivations: [],
    ...changes,
    settings: { ...DEFAULT_WORLD_INFO_SETTINGS, ...changes.settings },
  };
}

/** A text of this many tokens, as `somePorts` counts them. */
export const words = (count: number) => 'word '.repeat(count).trim();

/** A token is a word, and every die shows a half. */
export function somePorts(changes: Partial<Ports> = {}): Ports {
  return {
    random: () => 0.5,
    expandMacros: (text) => text.replaceAll('{{user}}', 'Wren'),
    countTokens: async (text) => text.match(/\S+/g)?.length ?? 0,
    findPattern: async ({ source, flags }, text) => {
      const match = new RegExp(source, flags).exec(text);
      return match ? { at: match.index, length: match[0].length } : 'absent';
    },
    ...changes,
  };
}

/** The uids that get in, in the order in which they do. */
export async function fired(
  books: IndexedBook | IndexedBook[],
  messages: string | readonly string[],
  changes?: Changes,
  ports?: Partial<Ports>,
) {
  const { activations } = await scan(anInput(books, messages, changes), somePorts(ports));
  return activations.map(({ entry }) => entry.uid);
}
