import { remove } from 'lodash-es';
import { destinationOf } from '../../../shared/engine/decorators/destination';
import { hasAllDecorators } from '../../../shared/engine/decorators/parse-decorators';
import type { Candidate, IndexedBook } from '../../../shared/engine/indexed-book';
import { withoutOutletMarks } from '../../../shared/engine/outlets';
import { RULES } from '../../../shared/engine/rules';
import type { WorldInfoSettings } from '../../../shared/engine/scan-input';
import { renderEntry } from '../../../shared/engine/templates/apply-templates';
import type { Entry } from '../../../shared/lore/entry';
import { type NativeEntry, toNativeEntry } from '../../../shared/lore/native-entry';
import { formatPosition } from '../../../shared/lore/position';
import { uidNumbering } from '../../../shared/native/native-file';
import { chatMessages } from '../../host/chat/chat';
import { LIBRARY_BOOK, type LoadedEntries, listsOf } from '../../host/lore/native-books';
import { previewPorts } from '../scan/ports';

/** The campaign's books, ready to be put among SillyTavern's loaded entries. */
export interface CampaignContent {
  /** In assignment order. A linked book is given as the entries of its native book. */
  readonly books: readonly (IndexedBook | readonly NativeEntry[])[];
  /** The story's versions of entries in linked books, by the native book's name. */
  readonly overrides: ReadonlyMap<string, readonly Entry[]>;
  /** The native books to leave out, by name. */
  readonly replaced: ReadonlySet<string>;
}

/** A library entry as other extensions get it. They may edit it in place, so it shares nothing with the original. */
export function asHostEntry(entry: Entry, { label }: IndexedBook): NativeEntry {
  const { key, optional_filter, triggers, characterFilter: filter } = entry;
  const native = toNativeEntry(entry);
  const extensions = native.extensions as NativeEntry;
  return Object.assign(native, {
    world: label.name,
    [LIBRARY_BOOK]: label.id,
    key: [...key],
    keysecondary: [...optional_filter],
    triggers: [...triggers],
    characterFilter: { ...filter, names: [...filter.names], tags: [...filter.tags] },
    extensions: Object.keys(extensions).length > 0 ? structuredClone(extensions) : {},
  });
}

function applyOverrides(list: NativeEntry[], overrides: CampaignContent['overrides']): void {
  for (const [name, entries] of overrides) {
    const byUid = new Map(entries.map((entry) => [entry.uid, entry]));
    const { uidOf } = uidNumbering();
    let indexInBook = 0;
    for (const [at, native] of list.entries()) {
      const override = native.world === name && byUid.get(uidOf(native, indexInBook++));
      if (override)
        list[at] = { ...native, content: override.content, key: [...override.key], disable: !override.enabled };
    }
  }
}

/**
 * Returns a test for the `twin` gate's copies. It is made before other extensions run, because once they have given
 * the copy and its original different texts, nothing shows that they are the same entry.
 */
function twinFinder(natives: readonly NativeEntry[]): (entry: Entry) => boolean {
  const keysByContent = new Map<unknown, string[]>();
  for (const { content, key, disable } of natives) {
    if (!content || Number(disable) === 1) continue;
    keysByContent.set(content, [...(keysByContent.get(content) ?? []), Array.isArray(key) ? key.join('\n') : '']);
  }
  return ({ content, key }) => keysByContent.get(content)?.includes(key.join('\n')) ?? false;
}

/** Appends the campaign's entries to the global lore, and returns the index of the first. */
export function addToLoaded(loaded: LoadedEntries, { books, overrides, replaced }: CampaignContent): number {
  if (replaced.size > 0) for (const list of listsOf(loaded)) remove(list, ({ world }) => replaced.has(String(world)));
  const start = loaded.globalLore.length;
  const linked = books.flatMap((book) => ('label' in book ? [] : book));
  const isTwin = twinFinder([...listsOf(loaded).flat(), ...linked]);
  const added = books.flatMap((book): readonly NativeEntry[] =>
    'label' in book
      ? book.candidates().flatMap(({ entry }) => (isTwin(entry) ? [] : [asHostEntry(entry, book)]))
      : structuredClone(book),
  );
  for (const entry of added) loaded.globalLore.push(entry);
  for (const list of listsOf(loaded)) applyOverrides(list, overrides);
  return start;
}

/** An entry's text with its conditions worked out, and the position that its decorators name, if SillyTavern has it. */
function decoratedFields(candidate: Candidate | undefined): NativeEntry {
  if (!candidate || !hasAllDecorators(candidate.entry)) return {};
  const ports = { ...previewPorts(), chatLength: chatMessages().length };
  const text = withoutOutletMarks(renderEntry(candidate, candidate.body, ports).text);
  const content = text && [...candidate.decoratorLines, text].join('\n');
  const destination = destinationOf(candidate.entry, candidate.decorators);
  if (destination?.to !== 'position') return { content };
  const { position, depth, role, outletName } = toNativeEntry({
    ...candidate.entry,
    insertion_position: formatPosition(destination.position),
    outletName: destination.outletName ?? '',
  });
  return { content, position, depth, role, outletName };
}

/**
 * Prepares the entries that `addToLoaded` added for a scan that SillyTavern runs itself. They start no timer, and each
 * states the settings that it would otherwise take from its book or its rule set.
 */
export function adaptToHostScan(
  loaded: LoadedEntries,
  start: number,
  { books }: CampaignContent,
  user: WorldInfoSettings,
): void {
  const { globalLore } = loaded;
  const taken = new Set(listsOf(loaded).flatMap((list) => list.flatMap((one) => (one[LIBRARY_BOOK] ? [] : one.world))));
  const adapters = new Map<unknown, (entry: NativeEntry) => NativeEntry>();
  for (const book of books) {
    if (!('label' in book)) continue;
    const { id, name, settings } = book.label;
    // SillyTavern keeps one activated entry for each name and uid.
    const world = taken.has(name) ? id : name;
    taken.add(name);
    const defaults = settings.rules === 'sillytavern' ? undefined : RULES[settings.rules].settings(user);
    adapters.set(id, (entry) => ({
      world,
      scanDepth: entry.scanDepth ?? settings.scan_depth ?? defaults?.depth ?? null,
      caseSensitive: entry.caseSensitive ?? defaults?.caseSensitive ?? null,
      matchWholeWords: entry.matchWholeWords ?? defaults?.wholeWords ?? null,
      ...(settings.recursive_scanning === false && { preventRecursion: true, excludeRecursion: true }),
      ...decoratedFields(book.get(Number(entry.uid))),
    }));
  }
  for (const entry of globalLore.slice(start)) {
    Object.assign(entry, adapters.get(entry[LIBRARY_BOOK])?.(entry), { sticky: 0, cooldown: 0 });
  }
}
