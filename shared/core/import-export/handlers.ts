import { mapValues, maxBy } from 'lodash-es';
import type { FileReport } from '../../contract/subjects/import-export-routes';
import { loadOnDemand } from '../../errors/load-on-demand';
import { inEnglish, msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { EXPORT_FORMATS, type Reading } from '../../formats/format';
import type { ImportedBook } from '../../formats/read-book';
import { inReading } from '../../formats/readings';
import { writeBook } from '../../formats/write-book';
import type { Book } from '../../lore/book';
import { findBook, getBook, listBooks, refuseIfLinked } from '../books/book-rows';
import { storeBook, updateBook } from '../books/books';
import { makeStep } from '../books/steps';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { loadReaders } from '../readers/load-readers';
import type { Handlers } from '../routing/handler';
import { bookDiffOf, planUpdate, type Update, updateInPlace } from './update-from-file';

function unlinkedBook(db: Database, uuid: string): Book {
  const book = getBook(db, uuid);
  refuseIfLinked(book);
  return book;
}

function latestBookNamed(db: Database, name: string): string | undefined {
  const sameName = listBooks(db).filter((book) => book.name === name && book.link === null);
  return maxBy(sameName, 'updatedAt')?.uuid;
}

async function readUpload({ job }: CoreContext, bytes: Uint8Array, filename: string) {
  job.begin('reading');
  const { readBook } = await loadReaders();
  return readBook(bytes, filename);
}

/** Each list in English under its own name, and all of them under `translatable`. */
function inBothForms<List extends string>(lists: Record<List, readonly Translatable[]>) {
  return { ...mapValues(lists, (lines) => lines.map(inEnglish)), translatable: lists };
}

function reportOn({ book, format, warnings, cannotFire, asSillyTavern }: ImportedBook, readAs: Reading): FileReport {
  const differences = asSillyTavern?.differences ?? [];
  return {
    name: book.name,
    entryCount: book.entries.length,
    format,
    cannotFire,
    readAs,
    ...inBothForms({ warnings, differences }),
  };
}

/** A file without keys may well update a book, whose entries keep theirs. */
function reportOnUpdate({ file, readAs }: Update, firstWarnings: readonly Translatable[] = []): FileReport {
  const warnings = [...firstWarnings, ...file.warnings.slice(file.cannotFire ? 1 : 0)];
  return reportOn({ ...file, cannotFire: false, warnings }, readAs);
}

/** SillyTavern cannot import some programs' files, so there is no other reading for a stored book to keep. */
const READ_IN_PART = msg`The book in your library has settings of this program that are not applied. An update applies those that the file states.`;

const isFromOtherProgram = ({ format }: ImportedBook) => !EXPORT_FORMATS.some((own) => own === format);

const loadEarlierImports = () => loadOnDemand(import('../../formats/earlier-imports'));

export const importExportHandlers = {
  importBook: async ({ query, body }, context) => {
    const { filename, readAs = 'home' } = query;
    const file = inReading(await readUpload(context, body, filename), readAs);
    return () => {
      const { uuid, name, entryCount } = storeBook(context, { ...file.book, name: query.name ?? file.book.name });
      return { ...reportOn(file, readAs), uuid, name, entryCount };
    };
  },

  previewImport: async ({ query, body }, context) => {
    const file = await readUpload(context, body, query.filename);
    const { bookAtHome } = await loadEarlierImports();
    const { db, job } = context;
    job.begin('checking');
    const uuid = query.against ?? latestBookNamed(db, file.book.name);
    if (uuid === undefined) {
      const { readAs = 'home' } = query;
      return { ...reportOn(inReading(file, readAs), readAs), existing: null };
    }
    const current = unlinkedBook(db, uuid);
    const update = planUpdate(current, file, query.readAs);
    const wasReadInPart = !file.asSillyTavern && isFromOtherProgram(file) && bookAtHome(current) !== undefined;
    const report = reportOnUpdate(update, wasReadInPart ? [READ_IN_PART] : []);
    return { ...report, existing: { book: findBook(db, uuid), diff: bookDiffOf(update.pairing) } };
  },

  updateFromFile: async ({ params: { uuid }, query, body }, context) => {
    const file = await readUpload(context, body, query.filename);
    return () => {
      const current = unlinkedBook(context.db, uuid);
      if (query.baseRevision !== undefined && query.baseRevision !== current.revision) {
        const message = msg`"${current.name}" has changed since it was compared with the file. Compare them again.`;
        throw new Refusal('conflict', message, { code: 'stale-book' });
      }
      const update = planUpdate(current, file, query.readAs);
      return { ...reportOnUpdate(update), uuid, ...updateInPlace(context, current, update, query.keepMissing) };
    };
  },

  getHomeBehaviour: async ({ params }, context) => {
    const { bookAtHome } = await loadEarlierImports();
    const { programs = [], differences = [] } = bookAtHome(getBook(context.db, params.uuid)) ?? {};
    return { programs, ...inBothForms({ differences }) };
  },

  applyHomeBehaviour: async ({ params: { uuid } }, context) => {
    const { bookAtHome } = await loadEarlierImports();
    return () => {
      const book = unlinkedBook(context.db, uuid);
      const atHome = bookAtHome(book);
      if (!atHome)
        throw new Refusal('conflict', msg`"${book.name}" already behaves as in the program that it came from.`);
      const { programs, differences, settings, entries } = atHome;
      return context.db.transaction(() => {
        const { stepId } = makeStep(context, (editOf) => {
          for (const entry of entries) editOf(uuid).update(entry.uid, entry);
          return [];
        });
        updateBook(context, uuid, { settings });
        return { programs, ...inBothForms({ differences }), stepId };
      });
    };
  },

  exportBook: ({ params, query }, { db, job }) => {
    job.begin('reading');
    const book = unlinkedBook(db, params.uuid);
    job.begin('writing');
    const file = writeBook(book, query.format);
    job.throwIfCancelled();
    return file;
  },
} satisfies Partial<Handlers>;
