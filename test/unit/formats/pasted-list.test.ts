import fc from 'fast-check';
import { times } from 'lodash-es';
import { expect, test } from 'vitest';
import { inEnglish } from '../../../shared/errors/message';
import { Refusal } from '../../../shared/errors/refusal';
import { MAX_PASTED, readPastedList, withNameInText } from '../../../shared/formats/pasted-list/read-pasted-list';

const summary = (text, shape?) =>
  readPastedList(text, shape).entries.map(({ title_memo, key, content }) => [title_memo, key.join('|'), content]);

const TWO = [
  ['Mara', 'Mara', 'Runs the ferry, at dusk.'],
  ['Black Tower', 'Black Tower', 'It leans.'],
];

test.each([
  ['colons', 'Mara: Runs the ferry, at dusk.\nBlack Tower: It leans.'],
  ['dashes and Windows line ends', 'Mara - Runs the ferry, at dusk.\r\n\r\nBlack Tower — It leans.\r\n'],
  ['bullets and bold', '- **Mara:** Runs the ferry, at dusk.\n- **Black Tower** – It leans.'],
  ['numbers', '1. **Mara**: Runs the ferry, at dusk.\n2) Black Tower = It leans.'],
  ["Word's bullets", '•\tMara: Runs the ferry, at dusk.\n•\tBlack\u00a0Tower: It leans.'],
  ['brackets', '[Mara: Runs the ferry, at dusk.]\n[Black Tower: It leans.]'],
  ['headings', '## Mara\nRuns the ferry, at dusk.\n\n---\n\n## Black Tower\n\nIt leans.'],
  ['bold headings', '**Mara**\nRuns the ferry, at dusk.\n**Black Tower**\nIt leans.'],
  ['paragraphs', 'Mara\nRuns the ferry, at dusk.\n\nBlack Tower\nIt leans.'],
  ['numbered names', '1. Mara\n   Runs the ferry, at dusk.\n2. Black Tower\n   It leans.'],
  ['fields', 'Name: Mara\nDescription: Runs the ferry, at dusk.\nName: Black Tower\nDescription:\nIt leans.'],
  ['cells', 'Mara\tRuns the ferry, at dusk.\nBlack Tower\tIt leans.\n\t\n'],
  ['cells under names', 'Description\tName\nRuns the ferry, at dusk.\tMara\nIt leans.\tBlack Tower'],
  ['CSV', 'name,description\nMara,"Runs the ferry, at dusk."\nBlack Tower,It leans.'],
  [
    'a Markdown table',
    '| Who | What |\n|---|:-:|\n| **Mara** | Runs the ferry, at dusk. |\n| Black Tower | It leans. |',
  ],
  [
    'JSON in a fence',
    `Here you go:\n\`\`\`json\n${JSON.stringify(TWO.map(([title, keys, content]) => ({ title, keys: [keys], content })))}\n\`\`\``,
  ],
])('a list with %s gives its entries', (_, text) => {
  expect(summary(text)).toEqual(TWO);
});

test.each([
  'Mara\nSt. Ives',
  '- Mara\n- St. Ives',
  '1. **Mara**\n2. **St. Ives**',
  'Mara, St. Ives',
  'Mara\n\nSt. Ives',
])('the names in %j become entries with no text', (text) => {
  expect(summary(text)).toEqual([
    ['Mara', 'Mara', ''],
    ['St. Ives', 'St. Ives', ''],
  ]);
});

test.each([
  ['Mara Voss (aka Mara, the Ferrywoman): She rows.', 'Mara Voss', 'Mara Voss|Mara|the Ferrywoman'],
  ['Mara (42, human, she/her, the Ferrywoman): She rows.', 'Mara (42, human, she/her)', 'Mara|the Ferrywoman'],
  ['Mara (aka ferry, boat): She rows.', 'Mara', 'Mara|ferry|boat'],
  ['ferry (boat): She rows.', 'ferry', 'ferry|boat'],
  ['Mara (マラ): She rows.', 'Mara', 'Mara|マラ'],
  ['ferry, boat / raft: She rows.', 'ferry', 'ferry|boat|raft'],
  ['渡し守、マラ：She rows.', '渡し守', '渡し守|マラ'],
  [
    '### Entry 1: Mara\n**Keywords:** ferry; boat, /row{1,2}/i\n**Content:** She rows.',
    'Mara',
    'ferry|boat|/row{1,2}/i',
  ],
  ['Title: Mara, the Elder\nKeys:\n- ferry\n- boat\nContent: She rows.', 'Mara, the Elder', 'ferry|boat'],
  ['Mara\tferry, boat\tShe rows.', 'Mara', 'ferry|boat'],
  ['标题：玛拉\n关键词：渡船，船夫\n内容：She rows.', '玛拉', '渡船|船夫'],
  ['名称\t关键字\t内容\n玛拉\t渡船、船夫\tShe rows.', '玛拉', '渡船|船夫'],
])('%j gives its other names as keys', (text, title, keys) => {
  expect(summary(text)).toEqual([[title, keys, 'She rows.']]);
});

test('headings over lists become folders, and what is around the list is reported', () => {
  const { entries, notes } = readPastedList(
    'Sure! Here is your lore.\n\n## People\n### Guards\n- Vex: Cruel.\n  - Age: 40\n## Places\n- Inn: Warm.\n\nWant more?',
  );
  expect(entries).toMatchObject([
    { title_memo: 'Vex', folder: 'People/Guards', content: 'Cruel.\n- Age: 40' },
    { title_memo: 'Inn', folder: 'Places', content: 'Warm.' },
  ]);
  expect(notes.map(inEnglish)).toEqual(['Passed over: “Sure! Here is your lore.”', 'Passed over: “Want more?”']);
});

test.each(['## ', '', '1. '])('labels that repeat under %j headings are parts of the entries', (mark) => {
  expect(summary(`${mark}Mara\n  - Age: 30\n  - Role: rower\n\n${mark}Vex\n  - Age: 40\n  - Role: lord`)).toEqual([
    ['Mara', 'Mara', '- Age: 30\n- Role: rower'],
    ['Vex', 'Vex', '- Age: 40\n- Role: lord'],
  ]);
});

test('a colon in a sentence, a time or an address starts no entry', () => {
  const text =
    'It sails at 10:30.\nSee https://example.org for more.\nThe rule of the old guild of the river is this one: pay.';
  expect(summary(`Ferry: ${text}\nInn: Warm.`).map((entry) => entry[2])).toEqual([text, 'Warm.']);
});

test("a table's other columns go into the text, and a cell may have several lines", () => {
  const { entries } = readPastedList('Name\tAge\tLore\tCategory\tTags\nMara\t30\t"Rows.\nSings."\tPeople\ta, b');
  expect(entries).toMatchObject([{ content: 'Rows.\nSings.\nAge: 30', folder: 'People', tags: ['a', 'b'] }]);
});

test.each([
  ['Name: Mara\nAge: 30\n\nName: Vex\nAge: 40', ['Age: 30', 'Age: 40']],
  ['Mara\nA rower\n\nVex\nA lord', ['A rower', 'A lord']],
  ['【Mara】\n摆渡人。\n\n【Vex】\n领主。', ['摆渡人。', '领主。']],
  ['Here are some NPCs:\n\n1. Mara - Rows.\n2. Vex - Plots.\nLet me know if you need more!', ['Rows.', 'Plots.']],
])('%j has two entries, in no folder', (text, [first, second]) => {
  expect(readPastedList(text).entries).toEqual([
    { title_memo: 'Mara', key: ['Mara'], content: first },
    { title_memo: 'Vex', key: ['Vex'], content: second },
  ]);
});

test('a sentence is a text, and never a key', () => {
  expect(summary('It sails at dusk.\nIt rings twice a day.').map(([, keys]) => keys)).toEqual(['', '']);
});

test('the user can overrule the guess', () => {
  expect(summary('## Mara\nAge: 30')).toEqual([['Age', 'Age', '30']]);
  expect(summary('## Mara\nAge: 30', 'headings')).toEqual([['Mara', 'Mara', 'Age: 30']]);
});

test('a text gets its name only if it lacks it', () => {
  const texts = ['Rows.', 'Old mara rows.', ''].map((content) =>
    withNameInText({ title_memo: 'Mara', key: [], content }),
  );
  expect(texts.map(({ content }) => content)).toEqual(['Mara: Rows.', 'Old mara rows.', '']);
});

test('a list past a limit is refused', () => {
  expect(() => readPastedList('a'.repeat(MAX_PASTED.characters + 1))).toThrow('1,000,000 characters');
  expect(() => readPastedList('\n'.repeat(MAX_PASTED.lines))).toThrow('30,000 lines');
  expect(() => readPastedList('- Mara\n'.repeat(MAX_PASTED.entries + 1))).toThrow('5,000 entries');
});

test('whatever the marks, every line is in an entry or is reported, or the text is refused', () => {
  const marks = ['', '- ', '  - ', '## ', '# ', '1. ', '\n', 'Keys: ', 'Content: ', 'Title: ', '**'];
  const endings = ['', ':', ': is here.', ' is here.', '**', ' (old)'];
  const lines = fc.array(fc.tuple(fc.constantFrom(...marks), fc.constantFrom(...endings)), { maxLength: 8 });
  const shape = fc.constantFrom(undefined, 'labelled', 'headings', 'fields', 'names', 'table');
  const holds = (parts, chosen) => {
    const text = parts.map(([mark, ending], at) => `${mark}Word${at}${ending}`).join('\n');
    let read = '';
    try {
      read = JSON.stringify(readPastedList(text, chosen));
    } catch (error) {
      return error instanceof Refusal;
    }
    return parts.every((_, at) => read.includes(`Word${at}`));
  };
  fc.assert(fc.property(lines, shape, holds), { seed: 3, numRuns: 1500 });
});

const TABLE = 'Title,Content\nMara,"Runs the ferry, at dusk."\nBlack Tower,It leans.';

test.each([
  ['a code fence', `\`\`\`csv\n${TABLE}\n\`\`\``, 0],
  ['a title above it', `My world\n\n${TABLE}`, 1],
  ["Excel's separator line and a date", `sep=,\nExported: 2024-05-21\n${TABLE}`, 2],
  ['a row of group names', 'Who\tWhat\nName\tText\nMara\tRuns the ferry, at dusk.\nBlack Tower\tIt leans.', 1],
])('a table with %s is read from its column names on', (_, text, notes) => {
  expect(summary(text)).toEqual(TWO);
  expect(readPastedList(text).notes).toHaveLength(notes);
});

test('a first entry whose name begins like a remark is an entry', () => {
  expect(summary('Sure Strike: It never misses.\nBless: It helps.').map(([title]) => title)).toEqual([
    'Sure Strike',
    'Bless',
  ]);
});

test('a line that opens with a macro in brackets is not taken for JSON', () => {
  expect(summary('## Mara\n[{{char}} runs the ferry.]')).toEqual([['Mara', 'Mara', '[{{char}} runs the ferry.]']]);
});

test.each([
  ['heading', (long) => `# ${long}\n${times(100, (at) => `- Mara ${at}: Rows.`).join('\n')}`],
  ['column name', (long) => `Title,Content,${long}\n${'Mara,Rows.,x\n'.repeat(100)}`],
])('a very long %s is not repeated in every entry', (_, list) => {
  expect(JSON.stringify(readPastedList(list('a'.repeat(10_000)))).length).toBeLessThan(50_000);
});
