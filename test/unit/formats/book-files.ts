import { crc32 } from 'node:zlib';
import { expect } from 'vitest';
import { IndexedBook } from '../../../shared/engine/indexed-book';
import { inEnglish } from '../../../shared/errors/message';
import { Refusal } from '../../../shared/errors/refusal';
import { parseBook, readBook } from '../../../shared/formats/read-book';
import { writeBook } from '../../../shared/formats/write-book';
import { DEFAULT_SETTINGS } from '../../../shared/lore/book';
import { newEntry } from '../../../shared/lore/entry';
import { asBytes } from '../../support/containers';

export { asBytes };

/** A reading with its report's lines as a route gives them. */
export const withEnglishReport = ({ warnings, differences, asSillyTavern, ...reading }) => ({
  ...reading,
  ...(warnings && { warnings: warnings.map(inEnglish) }),
  ...(differences && { differences: differences.map(inEnglish) }),
  ...(asSillyTavern && { asSillyTavern: withEnglishReport(asSillyTavern) }),
});

/** Reads any file, as an import does. */
export const readFile = (file, filename = 'Harbour.json') => readBook(asBytes(file), filename).then(withEnglishReport);
/** Reads JSON or CSV, for which nothing has to be awaited. */
export const read = (file, filename = 'Harbour.json') => withEnglishReport(parseBook(asBytes(file), filename));
export const entriesOf = (file) => read(file).book.entries;
export const exportedText = (book, format) => new TextDecoder().decode(writeBook(book, format).bytes);
export const exportedJson = (book, format) => JSON.parse(exportedText(book, format));

export function refusalOf(file) {
  try {
    read(file);
  } catch (error) {
    expect(error).toBeInstanceOf(Refusal);
    return error;
  }
  throw new Error('The file was accepted.');
}

/** As `refusalOf`, for any file. */
export async function refusalOfFile(file) {
  const error = await readFile(file).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  return error;
}

export const aBook = (entries, fields = {}, rules = 'sillytavern') => ({
  name: 'Harbour',
  description: '',
  settings: DEFAULT_SETTINGS[rules],
  dormantSettings: {},
  foreign: {},
  entries: entries.map((entry, index) => newEntry(entry.uid ?? index, entry, rules)),
  ...fields,
});

export const indexed = ({ settings, entries }) =>
  new IndexedBook({ id: 'b', name: 'b', native: false, settings }, entries);

export const aNativeEntry = (fields = {}) => ({
  key: ['ferry'],
  content: 'It sails at dusk.',
  order: 100,
  position: 0,
  ...fields,
});

export const worldInfo = (...entries) => ({
  entries: Object.fromEntries(entries.map((fields, uid) => [uid, aNativeEntry({ uid, ...fields })])),
});

export const aCard = (...entries) => ({
  spec: 'chara_card_v3',
  data: {
    name: 'Zoë',
    character_book: {
      entries: entries.map((fields) => ({ keys: ['ferry'], content: 'It sails.', enabled: true, ...fields })),
    },
  },
});

export const base64 = (document) => asBytes(document).toString('base64');

/** A PNG of the given `[type, ...parts of its data]` chunks. It has no pixels, which no reader here looks at. */
export function aPng(...chunks) {
  const word = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const packed = [['IHDR', Buffer.alloc(13)], ...chunks, ['IEND']].flatMap((parts) => {
    const body = Buffer.concat(parts.map(asBytes));
    return [word(body.length - 4), body, word(crc32(body))];
  });
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...packed]);
}
