import { contextOf, isFollowUp } from '../../fragments/follow-up';
import type { Scope } from '../../fragments/fragment';
import {
  type Exchange,
  lorekeeperPrompt,
  type Prompt,
  REMEMBERED_EXCHANGES,
  SENSED_ANSWER,
  UNKNOWN_ANSWER,
} from '../../fragments/lorekeeper';
import { weighQuery, withContext } from '../../fragments/search/query';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { addExchange, findExchangeRow, getExchange, latestExchanges } from './exchanges';
import { readFragmentRows } from './fragment-rows';
import { findPassages } from './search';

const PASSAGES_SHOWN = 5;
/** How many of the last answer's sources a follow-up reuses. */
const PASSAGES_KEPT = 2;

function searchFor(question: string, earlier: readonly Exchange[], embeddingHits: readonly number[]) {
  const query = weighQuery(question);
  const last = earlier.at(-1);
  if (!last || !isFollowUp(question)) return { query, alsoFound: [embeddingHits] };
  const kept = last.sources.filter(({ cited }) => cited).slice(0, PASSAGES_KEPT);
  return {
    query: withContext(query, contextOf(earlier)),
    alsoFound: [embeddingHits, kept.map(({ chunkId }) => chunkId)],
  };
}

export function askLorekeeper(
  context: CoreContext,
  scope: Scope,
  question: string,
  embeddingHits: readonly number[],
): { exchange: Exchange; prompt: Prompt | null } {
  const { db } = context;
  const rows = readFragmentRows(db, scope);
  const earlier = latestExchanges(db, scope, REMEMBERED_EXCHANGES);
  const search = searchFor(question, earlier, embeddingHits);
  const passages = findPassages(db, rows, { ...search, purpose: 'question', limit: PASSAGES_SHOWN });
  if (passages.length > 0) {
    const exchange = addExchange(context, scope, { question, outcome: 'found', answer: null, passages, earlier });
    return { exchange, prompt: lorekeeperPrompt(question, exchange.sources, earlier) };
  }
  // Only the progress decides this answer. Searching sealed text for the question would reveal what it contains.
  const cannedAnswer = rows.some((row) => row.revealedChunks < row.totalChunks)
    ? ({ outcome: 'sensed', answer: SENSED_ANSWER } as const)
    : ({ outcome: 'unknown', answer: UNKNOWN_ANSWER } as const);
  return { exchange: addExchange(context, scope, { question, ...cannedAnswer, passages, earlier: [] }), prompt: null };
}

/** What `askLorekeeper` gave for a stored exchange, made again from the text that is revealed now. */
export function repeatQuestion(db: Database, id: number): ReturnType<typeof askLorekeeper> {
  const exchange = getExchange(db, id);
  if (exchange.outcome !== 'found') return { exchange, prompt: null };
  const earlier = latestExchanges(db, findExchangeRow(db, id), REMEMBERED_EXCHANGES, id);
  return { exchange, prompt: lorekeeperPrompt(exchange.question, exchange.sources, earlier) };
}
