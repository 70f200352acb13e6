import type { MappedEntry } from '../../../shared/fragments/map/build-map';
import type { BookSummary } from '../../../shared/lore/book';
import { fromNativeEntry } from '../../../shared/lore/native-entry';
import { nativeEntriesOf } from '../../host/native-lore';
import type { Archive } from './archive';

/** The books of the scope's world and campaign. */
export function booksOf({ app: { library }, scope }: Archive): BookSummary[] {
  const world = library.worlds.value.find(({ id }) => id === scope.worldId);
  const campaign = library.campaigns.value.find(({ id }) => id === scope.campaignId);
  const uuids = new Set([...(world?.lorebooks ?? []), ...(campaign?.lorebooks ?? [])]);
  return library.books.value.filter(({ uuid }) => uuids.has(uuid));
}

export async function entriesOf({ app }: Archive, books: readonly BookSummary[]): Promise<MappedEntry[]> {
  const perBook = books.map(async ({ uuid: bookUuid, link }) => {
    const entries =
      link === null
        ? (await app.library.open(bookUuid)).peek().entries
        : (await nativeEntriesOf(link)).map((native) => fromNativeEntry(native, Number(native.uid)));
    return entries.map(({ uid, key, title_memo, content }) => ({ bookUuid, uid, key, title_memo, content }));
  });
  return (await Promise.all(perBook)).flat();
}
