import { routes } from '../../shared/contract/routes';
import { runBatch } from '../store/batch';
import { findBook } from '../store/book-rows';
import { addEntry, deleteEntry, getEntry, restoreVersion, updateEntry } from '../store/entries';
import { readEntries } from '../store/entry-rows';
import { entryHistory } from '../store/history';
import { deduplicate } from '../store/once';
import { searchEntries } from '../store/search';
import { undoStep } from '../store/steps';
import type { Serve } from './serve';

export function serveEntries(serve: Serve): void {
  serve(routes.listEntries, ({ params }, { db }) => readEntries(db, findBook(db, params.uuid).uuid));
  serve(routes.getEntry, ({ params }, { db }) => getEntry(db, params.uuid, params.uid));
  serve(routes.deleteEntry, ({ params }, account) => deleteEntry(account, params.uuid, params.uid));
  serve(routes.searchEntries, ({ query }, { db }) => searchEntries(db, query.query, query.limit));

  serve(routes.addEntry, ({ params: { uuid }, body: { requestId, ...fields } }, account) =>
    deduplicate(account.db, `add to ${uuid}`, requestId, () => addEntry(account, uuid, fields)),
  );

  serve(routes.updateEntry, ({ params, body: { baseRevision, keepVersion, ...fields } }, account) =>
    updateEntry(account, params.uuid, params.uid, fields, { baseRevision, inBurst: !keepVersion }),
  );

  serve(routes.entryHistory, ({ params: { uuid, uid } }, { db }) =>
    entryHistory(db, uuid, getEntry(db, uuid, uid).uid),
  );
  serve(routes.restoreVersion, ({ params }, account) => restoreVersion(account, params.uuid, params.uid, params.id));

  serve(routes.batch, ({ body }, account) =>
    deduplicate(account.db, 'batch', body.requestId, () => runBatch(account, body.operations)),
  );

  serve(routes.undoStep, ({ params: { id }, body }, account) =>
    deduplicate(account.db, `undo ${id}`, body.requestId, () => undoStep(account, id, body)),
  );
}
