import { type BookContent, settingOf } from '../../lore/book';
import { type Entry, groupsOf } from '../../lore/entry';
import { renumberWakes } from '../../lore/wakes';
import { withTranslation } from '../export/original-fields';
import { translateForHost } from '../export/translate-for-host';

/**
 * Rewrites a book's entries so that they behave in SillyTavern as nearly as possible as in RoleForge. They are in the
 * book's order, but may have traded uids.
 */
export function rewriteForHost(book: BookContent): Entry[] {
  const withSettings = applyBookSettings(book);
  return keepTieOrder(book.settings.rules === 'roleforge' ? applyRoleForgeRules(withSettings) : withSettings);
}

/** The entries of `rewriteForHost`, with those that behave as in another program translated into SillyTavern's terms. */
export function translatedForHost(book: BookContent): Entry[] {
  return rewriteForHost(book).map((entry) => withTranslation(entry, translateForHost(entry).changes));
}

/** The entries of `translatedForHost`, in SillyTavern's order. */
export function entriesForHost(book: BookContent): Entry[] {
  return translatedForHost(book).sort((a, b) => a.uid - b.uid);
}

/** SillyTavern has no settings per book, so the scan depth and recursion switch are written into each entry. */
function applyBookSettings({ settings, entries }: BookContent): Entry[] {
  const depth = settingOf(settings, 'scan_depth');
  const isRecursionOff = settings.recursive_scanning === false || settings.recursion_limit === 0;
  return entries.map((entry) => ({
    ...entry,
    depth: entry.depth ?? depth,
    excludeRecursion: entry.excludeRecursion || isRecursionOff,
  }));
}

/**
 * Writes out the defaults of RoleForge's rule set. Its inclusion groups pick by order and then by score, while
 * SillyTavern looks at the score first. So a group whose orders differ is set to pick by order alone, and one whose
 * orders are equal by score.
 */
function applyRoleForgeRules(entries: readonly Entry[]): Entry[] {
  const orders = new Map<string, Set<number>>();
  for (const entry of entries) {
    for (const group of groupsOf(entry)) orders.set(group, (orders.get(group) ?? new Set()).add(entry.insertion_order));
  }
  return entries.map((entry) => {
    const groups = groupsOf(entry);
    const picksByOrder = groups.some((group) => orders.get(group)?.size !== 1);
    return {
      ...entry,
      caseSensitive: entry.caseSensitive ?? false,
      // RisuAI's keys have a default of their own.
      matchWholeWords: entry.matchWholeWords ?? entry.behavesAs !== 'risuai',
      groupOverride: entry.groupOverride || picksByOrder,
      useGroupScoring: entry.useGroupScoring ?? (groups.length > 0 && !picksByOrder),
    };
  });
}

/** SillyTavern breaks ties of order by uid, RoleForge by position in the book, so tied entries swap uids to agree. */
function keepTieOrder(entries: readonly Entry[]): Entry[] {
  const uidsByOrder = new Map<number, number[]>();
  for (const { uid, insertion_order } of entries) {
    const uids = uidsByOrder.get(insertion_order) ?? [];
    uids.push(uid);
    uidsByOrder.set(insertion_order, uids);
  }
  for (const uids of uidsByOrder.values()) uids.sort((a, b) => b - a);
  const newUid = new Map(
    entries.map(({ uid, insertion_order }) => [uid, uidsByOrder.get(insertion_order)?.pop() ?? uid]),
  );
  return entries.map((entry) => renumberWakes({ ...entry, uid: newUid.get(entry.uid) ?? entry.uid }, newUid));
}
