import { difference, isEmpty, isEqual, pickBy, union } from 'lodash-es';
import type { Operation } from '../../../../shared/contract/subjects/entry-routes';
import type { StoredEntry } from '../../../../shared/lore/book';
import type { Entry } from '../../../../shared/lore/entry';
import type { Changes, FieldName } from '../saving/draft';

export interface Update {
  readonly entry: StoredEntry;
  readonly changes: Changes;
}

/** What `change` would alter, without the fields and entries that it would leave as they are. */
export function updatesOf(entries: readonly StoredEntry[], change: (entry: Entry) => Changes): Update[] {
  return entries.flatMap((entry) => {
    const changes = pickBy(change(entry), (value, name) => !isEqual(value, entry[name as FieldName]));
    return isEmpty(changes) ? [] : [{ entry, changes }];
  });
}

/** Each operation carries its base revision, so the batch is refused if an entry was edited meanwhile. */
export function asOperations(book: string, updates: readonly Update[]): Operation[] {
  return updates.map(({ entry, changes }) => ({
    op: 'update',
    book,
    uid: entry.uid,
    fields: changes,
    baseRevision: entry.revision,
  }));
}

export const KEY_CHANGES = {
  add: (current, given) => union(current, given),
  remove: (current, given) => difference(current, given),
  replace: (_current, given) => given,
} satisfies Record<string, (current: readonly string[], given: readonly string[]) => readonly string[]>;
export type KeyChange = keyof typeof KEY_CHANGES;
