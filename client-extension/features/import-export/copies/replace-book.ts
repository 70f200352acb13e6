import { union } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import type { BookSummary } from '../../../../shared/lore/book';
import type { Campaign } from '../../../../shared/lore/world';
import type { Services } from '../../../library/edits/book-edits';
import type { AddUndo } from './undoable';

/** From the uids of the book that is given up to those of the one that is kept. */
type Uids = ReadonlyMap<number, number>;

export const inverted = (uids: Uids) => new Map([...uids].map(([from, to]) => [to, from]));

export function campaignsWith({ library }: Services, uuid: string): Campaign[] {
  const worlds = library.worlds.peek().flatMap(({ id, lorebooks }) => (lorebooks.includes(uuid) ? id : []));
  return library.campaigns
    .peek()
    .filter(({ worldId, lorebooks }) => lorebooks.includes(uuid) || worlds.includes(worldId));
}

/** Points the stories' amendments of the books that are given up at the same entries of the one that is kept. */
export async function moveAmendments(
  { backend }: Services,
  campaigns: readonly Campaign[],
  { from, to, uids }: { from: readonly string[]; to: string; uids: Uids },
  addUndo: AddUndo,
): Promise<void> {
  for (const { id } of campaigns) {
    for (const change of (await backend.call(routes.getStory, { params: { id } })).changes) {
      if (change.kind !== 'amend' || change.status === 'promoted' || !from.includes(change.target.book)) continue;
      const uid = uids.get(change.target.uid);
      if (uid === undefined) continue;
      const params = { id: change.id };
      await backend.call(routes.editChange, { params, body: { ...change, target: { book: to, uid } } });
      addUndo(() => backend.call(routes.editChange, { params, body: change }));
    }
  }
}

/** Leaves the World Info file out of every chat that has the book, which takes over the file's amendments. */
export async function replaceFile(
  app: Services,
  { uuid, replaces = [] }: BookSummary,
  { file, uids }: { file: string; uids: Uids },
  addUndo: AddUndo,
): Promise<void> {
  const links = app.library.books.peek().flatMap((book) => (book.link === file ? book.uuid : []));
  if (links.length > 0) await moveAmendments(app, campaignsWith(app, uuid), { from: links, to: uuid, uids }, addUndo);
  const set = (names: readonly string[]) =>
    app.backend.call(routes.updateBook, { params: { uuid }, body: { replaces: names } });
  await set(union(replaces, [file]));
  addUndo(() => set(replaces));
}
