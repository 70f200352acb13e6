import { sumBy } from 'lodash-es';
import type { Operation } from '../../contract/subjects/entry-routes';
import type { Handlers } from '../routing/handler';
import { runBatch } from './batch';
import { findBook } from './book-rows';
import { addEntry, deleteEntry, getEntry, restoreVersion, updateEntry } from './entries';
import { readEntries } from './entry-rows';
import { entryHistory } from './history';
import { searchEntries } from './search';
import { undoStep } from './steps';

/** A move writes each entry twice: to its new book, and out of its old one. */
const writesOf = (operation: Operation) =>
  ('uids' in operation ? operation.uids.length : 1) * (operation.op === 'move' ? 2 : 1);

export const entryHandlers = {
  listEntries: ({ params }, { db }) => readEntries(db, findBook(db, params.uuid).uuid),
  getEntry: ({ params }, { db }) => getEntry(db, params.uuid, params.uid),
  deleteEntry: ({ params }, context) => deleteEntry(context, params.uuid, params.uid),
  searchEntries: ({ query }, { db }) => searchEntries(db, query.query, query.limit),
  addEntry: ({ params, body }, context) => addEntry(context, params.uuid, body),

  updateEntry: ({ params, body: { baseRevision, keepVersion, ...fields } }, context) =>
    updateEntry(context, params.uuid, params.uid, fields, { baseRevision, inBurst: !keepVersion }),

  entryHistory: ({ params: { uuid, uid } }, { db }) => entryHistory(db, uuid, getEntry(db, uuid, uid).uid),
  restoreVersion: ({ params }, context) => restoreVersion(context, params.uuid, params.uid, params.id),

  batch: ({ body }, context) => {
    context.job.begin('storing', sumBy(body.operations, writesOf));
    return runBatch(context, body.operations);
  },
  undoStep: ({ params, body }, context) => undoStep(context, params.id, body),
} satisfies Partial<Handlers>;
