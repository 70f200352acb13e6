import { sumBy } from 'lodash-es';
import type { MapReading } from '../../shared/contract/fragment-routes';
import { Refusal } from '../../shared/contract/refusal';
import type { Chunk, Scope } from '../../shared/fragments/fragment';
import { buildMap, type MappedEntry } from '../../shared/fragments/map/build-map';
import { mapReadingPrompt, readFindings } from '../../shared/fragments/map/findings';
import type { Findings, NeuralMap } from '../../shared/fragments/map/graph';
import { activeBookIds } from '../../shared/lore/world';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import { getCampaign } from '../store/campaigns';
import { readEntries } from '../store/entry-rows';
import { getWorld } from '../store/worlds';
import { type FragmentRow, readFragmentRows, toFragment } from './fragment-rows';
import { revealedChunks } from './revealed';

/** Chunks that are searched for names, over all fragments. */
const CHUNKS_MAPPED = 1000;
/** At most 6,000 characters, which the smallest usual context holds with room for the answer. */
const CHUNKS_PER_READING = 5;

function activeEntries(db: Database, { worldId, campaignId }: Scope, linked: readonly MappedEntry[]): MappedEntry[] {
  const world = getWorld(db, worldId);
  const books = campaignId === null ? world.lorebooks : activeBookIds(world, getCampaign(db, campaignId));
  return books.flatMap((bookUuid) => {
    const stored = readEntries(db, bookUuid).map(({ uid, key, title_memo, content }) => ({
      bookUuid,
      uid,
      key,
      title_memo,
      content,
    }));
    return stored.length > 0 ? stored : linked.filter((entry) => entry.bookUuid === bookUuid);
  });
}

/** The most chunks that any one fragment may give. What the short ones leave goes to the long ones. */
function fairShare(rows: readonly FragmentRow[]): number {
  let room = CHUNKS_MAPPED;
  for (const [index, size] of rows
    .map((row) => row.revealedChunks)
    .sort((one, other) => one - other)
    .entries()) {
    const share = room / (rows.length - index);
    if (size > share) return share;
    room -= size;
  }
  return CHUNKS_MAPPED;
}

/** Of a fragment that is past its share, the start and the newest discoveries. */
function chunksToMap(db: Database, row: FragmentRow, share: number): Chunk[] {
  const half = Math.ceil(share / 2);
  return [...revealedChunks(db, row, 0, half), ...revealedChunks(db, row, Math.max(half, row.revealedChunks - half))];
}

function findingsOf(db: Database, { id, revealedChunks }: FragmentRow): Findings[] {
  return db
    .column<string>(
      'SELECT findings FROM MapReadings WHERE fragmentId = ? AND upTo <= ? ORDER BY upTo',
      id,
      revealedChunks,
    )
    .map((findings) => JSON.parse(findings));
}

export function neuralMap(db: Database, scope: Scope, focus: string, linkedEntries: readonly MappedEntry[]): NeuralMap {
  const rows = readFragmentRows(db, scope);
  const share = fairShare(rows);
  const fragments = rows.map((row) => ({
    fragment: toFragment(row),
    chunks: chunksToMap(db, row, share),
    findings: findingsOf(db, row),
  }));
  return buildMap(activeEntries(db, scope, linkedEntries), fragments, focus);
}

export function nextMapReading(db: Database, scope: Scope): MapReading | null {
  const readUpTo = 'SELECT max(upTo) FROM MapReadings WHERE fragmentId = ? AND upTo <= ?';
  const unread = readFragmentRows(db, scope)
    .map((row) => ({ row, from: db.number(readUpTo, row.id, row.revealedChunks) }))
    .filter(({ row, from }) => from < row.revealedChunks);
  const [next] = unread;
  if (!next) return null;
  const chunks = revealedChunks(db, next.row, next.from, next.from + CHUNKS_PER_READING);
  return {
    fragmentId: next.row.id,
    title: next.row.title,
    upTo: next.from + chunks.length,
    prompt: mapReadingPrompt(chunks),
    chunksLeft: sumBy(unread, ({ row, from }) => row.revealedChunks - from),
  };
}

export function saveMapReading(account: Account, row: FragmentRow, upTo: number, reply: string) {
  if (upTo > row.revealedChunks) throw new Refusal('conflict', `That part of "${row.title}" is sealed.`);
  const findings = readFindings(reply);
  account.db.run(
    'REPLACE INTO MapReadings (fragmentId, upTo, findings) VALUES (?, ?, ?)',
    row.id,
    upTo,
    JSON.stringify(findings),
  );
  account.announce('map.changed', { worldId: row.worldId });
  return { entities: findings.entities.length, relations: findings.relations.length };
}
