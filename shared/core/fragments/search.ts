import type { Passage } from '../../fragments/fragment';
import { matchPassage } from '../../fragments/search/match';
import type { QueryTerm } from '../../fragments/search/query';
import { fuseRankings, type Purpose, relevantMatches } from '../../fragments/search/ranking';
import { shortlist } from '../../fragments/search/shortlist';
import { distinctTerms } from '../../fragments/search/terms';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import type { FragmentRow } from './fragment-rows';
import { revealedPassages, revealedRange } from './revealed';

const MAX_RESULTS = 100;
/** How many more passages are read than were asked for, since scoring their text can change the order. */
const RUNNERS_UP = 30;
/** FTS5 writes an index segment for each statement, so passages go in by the batch. */
const INDEXED_AT_ONCE = 500;

/** Indexes the passages that this row has revealed and that no scope had revealed before. */
export function indexRevealed({ db, job }: CoreContext, row: FragmentRow): void {
  const insert = 'INSERT INTO ChunkSearch (rowid, terms) SELECT ? + key, value FROM json_each(?)';
  job.begin('indexing', row.revealedChunks - row.indexedChunks);
  for (let from = row.indexedChunks; from < row.revealedChunks; from += INDEXED_AT_ONCE) {
    const terms = revealedRange(db, row, from, from + INDEXED_AT_ONCE).map(({ text }) => distinctTerms(text).join(' '));
    db.run(insert, row.firstChunkId + from, JSON.stringify(terms));
    job.advance(terms.length);
  }
  db.run('UPDATE Fragments SET indexedChunks = max(indexedChunks, ?) WHERE id = ?', row.revealedChunks, row.id);
}

/** The ids are selected as one JSON text, since thousands of rows would cost more than the rest of the search. */
function passagesContaining(db: Database, term: string): number[] {
  const [ids = '[]'] = db.column<string>(
    'SELECT json_group_array(rowid) FROM ChunkSearch WHERE ChunkSearch MATCH ?',
    `"${term.replaceAll('"', '""')}"`,
  );
  return JSON.parse(ids);
}

interface Search {
  readonly query: readonly QueryTerm[];
  readonly purpose: Purpose;
  readonly limit: number;
  /** Passage ids that were found by other means, each list best first. */
  readonly alsoFound: readonly (readonly number[])[];
}

/** The revealed passages that fit a query, best first. */
export function findPassages(db: Database, rows: readonly FragmentRow[], search: Search): Passage[] {
  const open = rows.filter((row) => row.revealedChunks > 0);
  const limit = Math.min(search.limit, MAX_RESULTS);
  const { terms, passages } = shortlist(search.query, open, (term) => passagesContaining(db, term), limit + RUNNERS_UP);
  const matches = passages.flatMap((listed) =>
    revealedPassages(db, open, [listed.chunkId]).map((passage) => matchPassage(terms, listed, passage)),
  );
  const byWords = relevantMatches(matches, search.purpose).map(({ chunkId }) => chunkId);
  // Sealed hits are removed before the lists are merged, or they would lower the ranks of the others.
  const others = search.alsoFound.map((ids) => revealedPassages(db, open, ids).map(({ chunkId }) => chunkId));
  return revealedPassages(db, open, fuseRankings(byWords, ...others).slice(0, limit));
}
