import { isEqual, sumBy, uniq, xorBy } from 'lodash-es';
import type {
  AuthorsPage,
  CampaignProgress,
  PassageEdit,
  PassagesEdited,
} from '../../../contract/subjects/author-routes';
import { tooManyBytes } from '../../../errors/limit-refusals';
import { LIMITS } from '../../../errors/limits';
import { msg } from '../../../errors/message';
import { Refusal } from '../../../errors/refusal';
import { editedPassages } from '../../../fragments/authoring/edited-passages';
import { endsInside, type Splice } from '../../../fragments/authoring/splice';
import { FRAGMENT_REFUSALS } from '../../../fragments/refusal-codes';
import type { Database } from '../../db/database';
import type { CoreContext } from '../../ports/context';
import { type FragmentRow, readAllFragmentRows, toFragment } from '../fragment-rows';
import { allPassages } from './all-passages';
import { replacePassages } from './replace-passages';

const SEARCHED_AT_ONCE = 1000;

function progressOfAll(db: Database, { id }: FragmentRow): CampaignProgress[] {
  return db.all(
    `SELECT campaignId, name, revealedChunks FROM FragmentProgress LEFT JOIN Campaigns ON Campaigns.id = campaignId
     WHERE fragmentId = ? AND revealedChunks > 0 AND NOT ifnull(trashed, 0) ORDER BY campaignId`,
    id,
  );
}

/** The search is not in SQL, because SQLite folds the case of ASCII letters only. */
function indexesHaving(db: Database, row: FragmentRow, find: string): number[] {
  const wanted = find.normalize().toLowerCase();
  const found: number[] = [];
  for (let from = 0; from < row.totalChunks; from += SEARCHED_AT_ONCE) {
    for (const [at, text] of allPassages(db, row, from, from + SEARCHED_AT_ONCE).entries())
      if (text.toLowerCase().includes(wanted)) found.push(from + at);
  }
  return found;
}

export function authorsPage(
  db: Database,
  row: FragmentRow,
  { find, offset, limit }: { find: string; offset: number; limit: number },
): AuthorsPage {
  const range = (from: number, to: number) =>
    allPassages(db, row, from, to).map((text, at) => ({ index: from + at, text }));
  const found = find === '' ? undefined : indexesHaving(db, row, find);
  return {
    fragment: toFragment(row),
    matches: found?.length ?? row.totalChunks,
    passages:
      found?.slice(offset, offset + limit).flatMap((index) => range(index, index + 1)) ?? range(offset, offset + limit),
    progress: progressOfAll(db, row),
  };
}

/** Joining an open passage to a sealed one would have to open the one or seal the other. */
function refuseIfPartlyOpen(progress: readonly CampaignProgress[], splice: Splice): void {
  const reader = progress.find(({ revealedChunks }) => endsInside(revealedChunks, splice));
  if (!reader) return;
  const { name, revealedChunks: last } = reader;
  const who = name === null ? msg`Outside its campaigns, the universe` : msg`The campaign "${name}"`;
  const message = msg`${who} has opened passage ${last} but not passage ${last + 1}, so they cannot be joined yet.`;
  throw new Refusal('conflict', message, { code: FRAGMENT_REFUSALS.partlyOpen });
}

/** The fragments that are locked or hidden in each of these campaigns. */
function lockedIn(db: Database, worldId: number, progress: readonly CampaignProgress[]) {
  return progress.flatMap(({ campaignId }) =>
    readAllFragmentRows(db, { worldId, campaignId })
      .filter(({ lock }) => lock)
      .map(({ id, title }) => ({ key: `${campaignId} ${id}`, title })),
  );
}

export function editPassages(context: CoreContext, row: FragmentRow, edit: PassageEdit): PassagesEdited {
  const { db } = context;
  const { from, expected, texts } = edit;
  const isAsExpected = from <= row.totalChunks && isEqual(allPassages(db, row, from, from + expected.length), expected);
  if (!isAsExpected || (edit.revision ?? row.revision) !== row.revision) {
    const message = msg`The fragment has been edited elsewhere meanwhile, so nothing was changed.`;
    throw new Refusal('conflict', message, { code: FRAGMENT_REFUSALS.stalePassage });
  }
  if (sumBy(texts, 'length') > LIMITS.fileBytes) throw tooManyBytes(msg`The text`);
  const passages = texts.flatMap(editedPassages);
  const splice = { from, removed: expected.length, added: passages.length };
  const totalChunks = row.totalChunks + splice.added - splice.removed;
  if (totalChunks === 0)
    throw new Refusal('invalid', msg`A fragment needs one passage at least. Delete the fragment instead.`);

  const progress = progressOfAll(db, row);
  if (splice.added > 0) refuseIfPartlyOpen(progress, splice);
  const locked = lockedIn(db, row.worldId, progress);
  replacePassages(context, row, { from, removed: splice.removed, passages, openIn: edit.openIn });
  const openIn = progress.filter(({ revealedChunks }) => revealedChunks >= from + splice.removed);
  const lockChanged = uniq(xorBy(locked, lockedIn(db, row.worldId, progress), 'key').map(({ title }) => title));
  const revision = db.number('SELECT revision FROM Fragments WHERE id = ?', row.id);
  return { totalChunks, revision, openIn: openIn.map(({ campaignId }) => campaignId), lockChanged };
}
