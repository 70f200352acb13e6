import { translatedList } from '../../shared/errors/message';
import { type BookScope, bookScopes } from '../host/lore/book-scopes';
import { t } from '../host/translate';
import { isNativeId, nativeBookId, nativeNameOf } from './book-id';
import { assignableAs } from './editable-books';
import type { Library } from './library';

function scopeLabel({ kind, owner = '' }: BookScope): string {
  if (kind === 'global') return t`every chat (global)`;
  if (kind === 'chat') return t`this chat (chat lore)`;
  return kind === 'character' ? t`${owner} (character)` : t`${owner} (persona)`;
}

let scopesNow: readonly BookScope[] | undefined;

/** Finding the scopes goes through every character, so the books of one rendering share the result. */
function scopesOf(id: string): BookScope[] {
  const name = nativeNameOf(id);
  if (name === undefined) return [];
  if (!scopesNow) {
    scopesNow = bookScopes();
    queueMicrotask(() => {
      scopesNow = undefined;
    });
  }
  return scopesNow.filter(({ book }) => book === name);
}

/** Where a book is used, by name: what SillyTavern ties it to, and the worlds and campaigns that it is assigned to. */
export function assignmentsOf(library: Library, id: string): string[] {
  const uuids = assignableAs(library, id).map(({ uuid }) => uuid);
  const hasBook = ({ lorebooks }: { lorebooks: readonly string[] }) => uuids.some((uuid) => lorebooks.includes(uuid));
  return [
    ...scopesOf(id).map(scopeLabel),
    ...library.worlds.value.filter(hasBook).map(({ name }) => t`${name} (universe)`),
    ...library.campaigns.value.filter(hasBook).map(({ name }) => t`${name} (campaign)`),
  ];
}

export function describeAssignments(library: Library, id: string): string {
  const assignments = assignmentsOf(library, id);
  if (assignments.length > 0) return t`Used in ${translatedList(assignments)}`;
  return isNativeId(id) ? t`Not active here` : t`Not used in any story yet`;
}

export function isInOpenChat(library: Library, id: string): boolean {
  const active = library.activeBooks.value;
  if (active.some(({ replaces = [] }) => replaces.map(nativeBookId).includes(id))) return false;
  const isAssigned = assignableAs(library, id).some((book) => !book.keepsScope && active.includes(book));
  return isAssigned || scopesOf(id).some(({ inOpenChat }) => inOpenChat);
}
