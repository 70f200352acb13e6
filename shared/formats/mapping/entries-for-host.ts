import { type BookContent, settingOf } from '../../lore/book';
import { type Entry, groupsOf } from '../../lore/entry';

/** A book's entries as SillyTavern needs them to behave as they do here, as far as it can. In order of uid. */
export function entriesForHost(book: BookContent): Entry[] {
  const stated = stateBookSettings(book);
  const entries = book.settings.rules === 'roleforge' ? stateRoleForgeRules(stated) : stated;
  return keepTieOrder(entries).sort((a, b) => a.uid - b.uid);
}

/** SillyTavern has no settings per book, so each entry carries those that it can. */
function stateBookSettings({ settings, entries }: BookContent): Entry[] {
  const depth = settingOf(settings, 'scan_depth');
  const isBeyondRecursion = settings.recursive_scanning === false || settings.recursion_limit === 0;
  return entries.map((entry) => ({
    ...entry,
    depth: entry.depth ?? depth,
    excludeRecursion: entry.excludeRecursion || isBeyondRecursion,
  }));
}

/**
 * Our groups go by order and then by score. SillyTavern's look at the score first, so a group whose orders differ is
 * told to go by order alone, and an even one by score.
 */
function stateRoleForgeRules(entries: readonly Entry[]): Entry[] {
  const orders = new Map<string, Set<number>>();
  for (const entry of entries) {
    for (const group of groupsOf(entry)) orders.set(group, (orders.get(group) ?? new Set()).add(entry.insertion_order));
  }
  return entries.map((entry) => {
    const groups = groupsOf(entry);
    const goesByOrder = groups.some((group) => orders.get(group)?.size !== 1);
    return {
      ...entry,
      caseSensitive: entry.caseSensitive ?? false,
      matchWholeWords: entry.matchWholeWords ?? true,
      groupOverride: entry.groupOverride || goesByOrder,
      useGroupScoring: entry.useGroupScoring ?? (groups.length > 0 && !goesByOrder),
    };
  });
}

/** SillyTavern breaks ties of order by uid, and we by place in the book. Where the two differ, tied entries trade uids. */
function keepTieOrder(entries: readonly Entry[]): Entry[] {
  const uidsByOrder = new Map<number, number[]>();
  for (const { uid, insertion_order } of entries) {
    const uids = uidsByOrder.get(insertion_order) ?? [];
    uids.push(uid);
    uidsByOrder.set(insertion_order, uids);
  }
  for (const uids of uidsByOrder.values()) uids.sort((a, b) => b - a);
  return entries.map((entry) => ({ ...entry, uid: uidsByOrder.get(entry.insertion_order)?.pop() ?? entry.uid }));
}
