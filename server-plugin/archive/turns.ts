import type { TurnResult } from '../../shared/contract/fragment-routes';
import { Refusal } from '../../shared/errors/refusal';
import type { Fragment, LoggedTurn, Scope } from '../../shared/fragments/fragment';
import { progressOf, turnsToOpen } from '../../shared/fragments/progress';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import { refundTurns, spendTurns } from './economy';
import { type FragmentRow, findFragmentRow, toFragment } from './fragment-rows';
import { revealedRange } from './revealed';
import { indexRevealed } from './search';

interface TurnRequest {
  readonly fragmentId: number;
  readonly campaignId: number | null;
  readonly chunksToReveal?: number | null;
  readonly requestId?: string;
}

type ProgressChange = Pick<LoggedTurn, 'action' | 'to' | 'cost'> & Pick<TurnRequest, 'requestId'>;

function setProgress(account: Account, row: FragmentRow, to: number): FragmentRow {
  const { id, worldId, campaignId, totalChunks } = row;
  const moved = { ...row, revealedChunks: to };
  account.db.run(
    'REPLACE INTO FragmentProgress (fragmentId, campaignId, revealedChunks) VALUES (?, ?, ?)',
    id,
    campaignId,
    to,
  );
  indexRevealed(account.db, moved);
  const event = to > row.revealedChunks ? 'fragment.deciphered' : 'fragment.resealed';
  account.announce(event, { id, worldId, campaignId, ...progressOf(to, totalChunks) });
  return moved;
}

/** A move to where the progress already stands leaves no record. */
function recordTurn(account: Account, row: FragmentRow, { action, to, cost, requestId }: ProgressChange): FragmentRow {
  if (to === row.revealedChunks) return row;
  return account.db.transaction(() => {
    account.db.run(
      `INSERT INTO FragmentTurns (fragmentId, campaignId, action, chunksBefore, chunksAfter, cost, requestId, createdAt)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      row.id,
      row.campaignId,
      action,
      row.revealedChunks,
      to,
      cost,
      requestId ?? null,
      new Date().toISOString(),
    );
    return setProgress(account, row, to);
  });
}

function turnResult(db: Database, row: FragmentRow, from: number, to: number): TurnResult {
  return { revealed: revealedRange(db, row, from, to), ...progressOf(row.revealedChunks, row.totalChunks) };
}

export function decipher(
  account: Account,
  { fragmentId, campaignId, chunksToReveal, requestId }: TurnRequest,
): TurnResult {
  const { db } = account;
  return db.transaction(() => {
    const row = findFragmentRow(db, fragmentId, campaignId);
    // A repeat is answered from the record and not from a stored answer, whose text may have been resealed since.
    const repeated = db.get<{ chunksBefore: number; chunksAfter: number }>(
      'SELECT chunksBefore, chunksAfter FROM FragmentTurns WHERE fragmentId = ? AND campaignId IS ? AND requestId = ?',
      fragmentId,
      campaignId,
      requestId ?? null,
    );
    if (repeated) return turnResult(db, row, repeated.chunksBefore, repeated.chunksAfter);

    const from = row.revealedChunks;
    const to = Math.min(row.totalChunks, from + (chunksToReveal ?? row.chunksPerTurn));
    const cost = to > from ? spendTurns(account, campaignId, turnsToOpen(to - from, row.chunksPerTurn)) : 0;
    return turnResult(db, recordTurn(account, row, { action: 'decipher', to, cost, requestId }), from, to);
  });
}

export function openAll(account: Account, row: FragmentRow): Fragment {
  return toFragment(recordTurn(account, row, { action: 'open-all', to: row.totalChunks, cost: 0 }));
}

export function reseal(account: Account, row: FragmentRow): Fragment {
  return toFragment(recordTurn(account, row, { action: 'reseal', to: 0, cost: 0 }));
}

export function listTurns(db: Database, { worldId, campaignId }: Scope): LoggedTurn[] {
  const turns = db.all<Omit<LoggedTurn, 'undoable'>>(
    `SELECT turn.id, fragmentId, title, action, chunksBefore AS "from", chunksAfter AS "to", totalChunks, cost, turn.createdAt, undoneAt
     FROM FragmentTurns AS turn JOIN Fragments ON Fragments.id = fragmentId
     WHERE worldId = ? AND campaignId IS ? ORDER BY turn.id`,
    worldId,
    campaignId,
  );
  const latest = new Map(
    turns.filter(({ undoneAt }) => undoneAt === null).map(({ fragmentId, id }) => [fragmentId, id]),
  );
  return turns.map((turn) => ({ ...turn, undoable: latest.get(turn.fragmentId) === turn.id }));
}

export function undoTurn(account: Account, id: number): Fragment {
  const { db } = account;
  return db.transaction(() => {
    const owner = db.get<TurnRequest>('SELECT fragmentId, campaignId FROM FragmentTurns WHERE id = ?', id);
    if (!owner) throw new Refusal('not-found', `There is no turn ${id}.`);
    const row = findFragmentRow(db, owner.fragmentId, owner.campaignId);
    const turn = listTurns(db, row).find((listed) => listed.id === id);
    if (!turn?.undoable) {
      const cause = turn?.undoneAt ? 'That turn is already undone.' : `Undo the later turns of "${row.title}" first.`;
      throw new Refusal('conflict', cause);
    }
    db.run('UPDATE FragmentTurns SET undoneAt = ? WHERE id = ?', new Date().toISOString(), id);
    refundTurns(account, row.campaignId, turn.cost);
    return toFragment(setProgress(account, row, turn.from));
  });
}
