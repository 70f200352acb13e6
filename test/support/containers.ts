// Builds the archives, workbooks and pictures that lorebooks come in.
import { zipSync } from 'fflate';
import { escape as escapeXml, mapValues } from 'lodash-es';

/** Bytes and text are taken as they are, and anything else as JSON. */
export const asBytes = (file: unknown) =>
  Buffer.from(file instanceof Uint8Array || typeof file === 'string' ? file : JSON.stringify(file));

export const aZip = (files: Record<string, unknown>) =>
  Buffer.from(zipSync(mapValues(files, asBytes), { mtime: '2020-02-02' }));

/** An EXIF block with nothing but a UserComment. */
export function exifWith(comment: unknown, { charset = 'ASCII\0\0\0', order = 'BE' as 'BE' | 'LE' } = {}) {
  const value = Buffer.concat([Buffer.from(charset), asBytes(comment)]);
  const number = (size: number, content: number) => {
    const bytes = Buffer.alloc(size);
    bytes[`writeUInt${order}`](content, 0, size);
    return bytes;
  };
  const directory = (tag: number, type: number, count: number, start: number) => [
    number(2, 1),
    number(2, tag),
    number(2, type),
    number(4, count),
    number(4, start),
    number(4, 0),
  ];
  const header = [Buffer.from(order === 'BE' ? 'MM' : 'II'), number(2, 42), number(4, 8)];
  return Buffer.concat([...header, ...directory(0x8769, 4, 1, 26), ...directory(0x9286, 7, value.length, 44), value]);
}

function riffChunk(name: string, body: Buffer) {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(body.length);
  return Buffer.concat([Buffer.from(name), length, body, Buffer.alloc(body.length % 2)]);
}

/** Its pixels, which no reader here looks at, have an odd length, so that the next chunk follows a byte of padding. */
export const aWebp = (exif?: Buffer) =>
  riffChunk(
    'RIFF',
    Buffer.concat([
      Buffer.from('WEBP'),
      riffChunk('VP8L', Buffer.alloc(5)),
      ...(exif ? [riffChunk('EXIF', exif)] : []),
    ]),
  );

type Cell = string | number | boolean | { xml: string };
type Sheet = Cell[][] | string;

/** A text is stored in its cell, and `{ xml }` is a cell as it stands in the file. */
function cellXml(cell: Cell) {
  if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
  if (typeof cell === 'boolean') return `<c t="b"><v>${Number(cell)}</v></c>`;
  return typeof cell === 'object' ? cell.xml : `<c t="inlineStr"><is><t>${escapeXml(cell)}</t></is></c>`;
}

/** The files of a workbook. Each sheet is a list of rows, or the XML of its rows. */
export function workbookParts(
  sheets: Record<string, Sheet>,
  { strings = '', styles = '', hidden = '', settings = '' } = {},
) {
  const names = Object.keys(sheets);
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="relationships/${type}" Target="${target}"/>`;
  const listing = (name: string, at: number) =>
    `<sheet name="${name}" r:id="s${at}" state="${name === hidden ? 'hidden' : 'visible'}"/>`;
  const rowsXml = (rows: Sheet = '') =>
    Array.isArray(rows) ? rows.map((row) => `<row>${row.map(cellXml).join('')}</row>`).join('') : rows;
  const links = [
    ...names.map((_, at) => link(`s${at}`, 'worksheet', `worksheets/${at}.xml`)),
    link('a', 'sharedStrings', '/xl/sharedStrings.xml'),
    link('b', 'styles', 'styles.xml'),
  ];
  return {
    'xl/workbook.xml': `<workbook><workbookPr ${settings}/><sheets>${names.map(listing).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/${at}.xml`,
        `<worksheet><sheetData>${rowsXml(sheets[name])}</sheetData></worksheet>`,
      ]),
    ),
  };
}

export const aWorkbook = (...workbook: Parameters<typeof workbookParts>) => aZip(workbookParts(...workbook));

export const backyardParts = (loreItems: object[]) => ({
  'manifest.json': { schemaVersion: 1, characters: ['characters/odo/character.json'], scenarios: ['scenarios/a.json'] },
  'characters/odo/character.json': { name: 'Odo', displayName: 'Old Odo', loreItems },
  'scenarios/a.json': { narrative: 'A weir.' },
});
