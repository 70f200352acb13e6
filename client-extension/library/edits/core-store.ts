import { routes } from '../../../shared/contract/routes';
import type { Backend } from '../../backend/backend';
import type { BookStore } from './book-store';

/** The library's books. */
export function coreStore(backend: Backend): BookStore {
  return {
    updateBook: (uuid, body) => backend.call(routes.updateBook, { params: { uuid }, body }),
    getEntry: (uuid, uid) => backend.call(routes.getEntry, { params: { uuid, uid } }),
    addEntry: (uuid, body) => backend.call(routes.addEntry, { params: { uuid }, body }),
    updateEntry: (uuid, uid, body, options) =>
      backend.call(routes.updateEntry, { params: { uuid, uid }, body }, options),
    deleteEntry: (uuid, uid) => backend.call(routes.deleteEntry, { params: { uuid, uid } }),
    entryHistory: (uuid, uid) => backend.call(routes.entryHistory, { params: { uuid, uid } }),
    restoreVersion: (uuid, uid, id) => backend.call(routes.restoreVersion, { params: { uuid, uid, id } }),
    batch: (operations, options) => backend.call(routes.batch, { body: { operations } }, options),
    undoStep: (id, force = false, options) =>
      backend.call(routes.undoStep, { params: { id }, body: { force } }, options),
  };
}
