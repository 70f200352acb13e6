import { sumBy } from 'lodash-es';
import type { ExtractionRequest } from '../../contract/map-routes';
import { Refusal } from '../../errors/refusal';
import type { Scope } from '../../fragments/fragment';
import { extractionPrompt, parseExtraction } from '../../fragments/map/extraction';
import type { MapExtraction } from '../../fragments/map/graph';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { type FragmentRow, readFragmentRows } from './fragment-rows';
import { revealedRange } from './revealed';

/** At most 6,000 characters, which the smallest usual context holds with room for the answer. */
const PASSAGES_PER_EXTRACTION = 5;

/** What a model has found in the chunks that this row has revealed. */
export function extractionsOf(db: Database, { id, revealedChunks }: FragmentRow): MapExtraction[] {
  return db
    .column<string>(
      'SELECT findings FROM MapReadings WHERE fragmentId = ? AND upTo <= ? ORDER BY upTo',
      id,
      revealedChunks,
    )
    .map((findings) => JSON.parse(findings));
}

export function nextExtraction(db: Database, scope: Scope): ExtractionRequest | null {
  const readUpTo = 'SELECT max(upTo) FROM MapReadings WHERE fragmentId = ? AND upTo <= ?';
  const unread = readFragmentRows(db, scope)
    .map((row) => ({ row, from: db.number(readUpTo, row.id, row.revealedChunks) }))
    .filter(({ row, from }) => from < row.revealedChunks);
  const [next] = unread;
  if (!next) return null;
  const chunks = revealedRange(db, next.row, next.from, next.from + PASSAGES_PER_EXTRACTION);
  return {
    fragmentId: next.row.id,
    title: next.row.title,
    upTo: next.from + chunks.length,
    prompt: extractionPrompt(chunks),
    chunksLeft: sumBy(unread, ({ row, from }) => row.revealedChunks - from),
  };
}

export function saveExtraction(context: CoreContext, row: FragmentRow, upTo: number, reply: string) {
  if (upTo > row.revealedChunks) throw new Refusal('conflict', `That part of "${row.title}" is sealed.`);
  const findings = parseExtraction(reply);
  context.db.run(
    'REPLACE INTO MapReadings (fragmentId, upTo, findings) VALUES (?, ?, ?)',
    row.id,
    upTo,
    JSON.stringify(findings),
  );
  context.announce('map.changed', { worldId: row.worldId });
  return { entities: findings.entities.length, relations: findings.relations.length };
}
