import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { FILTER_LOGIC } from '../../../shared/lore/entry';
import { aBook, entriesOf, exportedText, read, refusalOf } from './book-files';

const rows = [
  ['Title', 'Keys', 'Content', 'Order', 'Enabled'],
  ['Ferry', 'ferry, boat', 'It sails; "at dusk".\nAlways.', '1200', 'TRUE'],
  ['Toll', 'toll', 'Two coins.', '-5', 'FALSE'],
];
const table = (options = {}) => `${Papa.unparse(rows, { newline: '\n', ...options })}\n`;

test('a table is read by its column names', () => {
  expect(read(table())).toMatchObject({
    format: 'csv',
    warnings: [],
    book: {
      entries: [
        {
          uid: 0,
          title_memo: 'Ferry',
          key: ['ferry', 'boat'],
          content: 'It sails; "at dusk".\nAlways.',
          insertion_order: 1200,
        },
        { uid: 1, insertion_order: -5, enabled: false },
      ],
    },
  });
});

test.each([
  ['tabs', table({ delimiter: '\t' })],
  ['semicolons', table({ delimiter: ';' })],
  ["Excel's separator line", `sep=;\n${table({ delimiter: ';' })}`],
  ['a space after each comma', table({ delimiter: ', ' })],
  ['CRLF', table().replaceAll('\n', '\r\n')],
  ['no last line end', table().trimEnd()],
  ['Chinese column names', table().replace('Title,Keys,Content', '标题,关键词,内容')],
  ['UTF-16', Buffer.from(`\ufeff${table({ delimiter: '\t' })}`, 'utf16le')],
  ['a title and empty rows', `[Harbour] lore,,\n\n${table()},,,,\n\n`],
  ['a code fence', `\`\`\`csv\n${table()}\`\`\`\n`],
  ['the column names twice', table().replace('Toll', `${rows[0]}\nToll`)],
  [
    'numbers and flags in another language',
    table().replace('1200', '1 200').replace('-5', '(５)').replace('FALSE', 'FALSCH'),
  ],
])('a table with %s gives the same entries', (_, file) => {
  expect(entriesOf(file)).toEqual(entriesOf(table()));
});

test.each([
  '| Keys        | Content   |\n| :---------- | --------- |\n| ferry, boat | It sails. |\n',
  '|Keys|Content|\n|-|-|\n|ferry, boat|It sails.|',
])('the Markdown table %j gives its one entry', (file) => {
  expect(entriesOf(file)).toEqual(entriesOf('Keys,Content\n"ferry, boat",It sails.\n'));
});

test.each([
  ['ferry; night boat;', ['ferry', 'night boat'], 1],
  ['王国，港、船', ['王国', '港', '船'], 1],
  ['"ferry, Steins;Gate"', ['ferry', 'Steins;Gate'], 0],
  ['/a;b/i', ['/a;b/i'], 0],
  [';)', [';)'], 0],
])('the cell %s holds the keys %j', (cell, keys, warnings) => {
  const found = read(`Keys,Secondary keys,Content\n${cell},${cell},It sails.\n`);
  expect(found.book.entries).toMatchObject([{ key: keys, optional_filter: keys }]);
  expect(found.warnings).toHaveLength(warnings);
});

test('a filter or a probability that is filled in applies', () => {
  expect(entriesOf('keys;content;secondary keys;selective logic;probability\na;b;fog;NOT ANY;37,5%\n')).toMatchObject([
    { selective: true, selectiveLogic: FILTER_LOGIC.none, useProbability: true, probability: 37.5 },
  ]);
});

test('a number with two readings, an empty row and an unknown column are reported', () => {
  expect(read('title,keys,content,order,Region\n,a,b,1.200,North\nTotal,,,,\n').warnings).toEqual([
    expect.stringContaining('“Region”'),
    expect.stringContaining('passed over: row 3 (“Total”)'),
    expect.stringContaining('two ways'),
  ]);
});

test('an empty text is not filled from a column of notes', () => {
  expect(entriesOf('keys,description,content\na,A note,\n')).toMatchObject([
    { content: '', foreign: { description: 'A note' } },
  ]);
});

test.each([
  ['cut off in a quoted cell', table().slice(0, 70), /cut off.*row 2/],
  ['cut off between cells', table().slice(0, -12), /cut off: row 3/],
  ['with a comma in a bare cell', 'keys,content\nferry,Slow, but sure\n', /Row 2 has more cells/],
  ['with a stray quotation mark', 'keys,content\nferry,"The "Gull" sails"\n', /Row 2 has a stray/],
])('a table %s is refused, with the row', (_, file, cause) => {
  expect(refusalOf(file).message).toMatch(cause);
});

test('no exported cell is a formula, and each comes back as it was', () => {
  const texts = ['=1+1', '+A1', '- a list', '@SUM(A1)', '\t=1', ' =1', "'=1", "'Tis so"];
  const book = aBook(
    texts.map((text) => ({ content: text, title_memo: text, key: [text], foreign: { Note: text, '=2': text } })),
  );
  const csv = exportedText(book, 'csv');
  expect(
    Papa.parse(csv)
      .data.flat()
      .filter((cell) => /^\s*[=+\-@]/.test(cell)),
  ).toEqual([]);
  expect(entriesOf(csv)).toEqual(book.entries);
});

test('an unknown column is a column again after export', () => {
  const csv = exportedText(read('keys,content,Region\na,b,North\n').book, 'csv');
  expect(Papa.parse(csv, { header: true }).data[0]).toMatchObject({ key: 'a', content: 'b', Region: 'North' });
});
