import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareWithFile } from '../../../../shared/copies/compare';
import { IN_CARD, IN_FILE } from '../../../../shared/copies/entry-forms';
import { writeDifferences } from '../../../../shared/copies/write-differences';
import { planUpdate } from '../../../../shared/core/import-export/update-from-file';
import { scan } from '../../../../shared/engine/scan';
import { listLosses } from '../../../../shared/formats/export/list-losses';
import { fromNativeEntry } from '../../../../shared/lore/native-entry';
import { FileEdit } from '../../../../shared/native/file-edit';
import { anInput, somePorts } from '../../../support/engine';
import { PlayedChat } from '../../../support/played-chat';
import { aBook, exportedJson, indexed, read } from '../book-files';

/** The export as SillyTavern's scan reads it, which knows nothing of `extensions`. */
function inHost(book) {
  const natives = Object.values(exportedJson(book, 'sillytavern').entries);
  return aBook(natives.map((native) => fromNativeEntry({ ...native, extensions: {} }, native.uid)));
}

async function sent(book, messages) {
  const { activations } = await scan(anInput(indexed(book), messages), somePorts());
  return activations.map(({ entry, text }) => [entry.uid, entry.insertion_position, entry.outletName, text]);
}

const word = fc.constantFrom(
  'eel',
  'Eel',
  'eels',
  'reel',
  'salt gate',
  'saltgate',
  'fog',
  'fog,',
  'a.b',
  'a/b',
  '등 대',
);
const key = fc.oneof(
  word.filter((one) => !one.includes(',')),
  fc.constantFrom('e?l', '*eel', 'sa*ga*e', '/fo+g/i'),
);
const keys = fc.array(key, { minLength: 1, maxLength: 2 });
const line = fc.oneof(
  fc
    .tuple(fc.constantFrom('additional_keys', 'exclude_keys', 'exclude_keys_all'), keys)
    .map(([name, list]) => `${name} ${list}`),
  fc.constantFrom(
    ...'match_full_word,match_partial_word,scan_depth 1,probability 20,probability 80,activate,dont_activate'.split(
      ',',
    ),
    ...'unrecursive,no_recursive_search,depth 0,end,role user,position before_desc,position pt_map,unheard_of'.split(
      ',',
    ),
  ),
);
const entry = fc.record({
  behavesAs: fc.constantFrom('v3', 'risuai', 'agnai'),
  key: keys,
  optional_filter: fc.array(key, { maxLength: 2 }),
  selective: fc.boolean(),
  selectiveLogic: fc.nat(3),
  constant: fc.constantFrom(false, false, true),
  caseSensitive: fc.constantFrom(null, true),
  matchWholeWords: fc.constantFrom(null, true, false),
  content: fc
    .tuple(fc.array(fc.tuple(fc.constantFrom('@@', '@@', '@@@'), line), { maxLength: 3 }), word)
    .map(([lines, text]) => [...lines.map((parts) => parts.join('')), text].join('\n')),
});
const book = fc.array(entry, { minLength: 1, maxLength: 3 }).map((entries) => aBook(entries));
const message = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));

test('a translated entry fires and lands in SillyTavern as the original does, unless a loss is listed', async () => {
  let firings = 0;
  const property = fc.asyncProperty(
    book,
    fc.array(message, { minLength: 1, maxLength: 3 }),
    async (original, messages) => {
      fc.pre((await listLosses(original, 'sillytavern')).losses.length === 0);
      const expected = await sent(original, messages);
      firings += expected.length;
      expect(await sent(inHost(original), messages)).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 16, numRuns: 400 });
  expect(firings).toBeGreaterThan(100);
});

test.each(['sillytavern', 'lorebook_v3'])('a translated %s export imports as the original', (format) => {
  const property = fc.property(book, (original) => {
    expect(read(exportedJson(original, format)).book.entries).toEqual(original.entries);
  });
  fc.assert(property, { seed: 16, numRuns: 100 });
});

test.each([
  ['risuai', 'activate_only_after 4', [false, false, true, true]],
  ['v3', 'activate_only_after 4', [false, false, false, true]],
  ['v3', 'keep_activate_after_match', [true, true, true, true]],
  ['risuai', 'dont_activate_after_match', [true, false, false, false]],
])('over a chat, %s @@%s becomes a timer that does the same', async (behavesAs, decorator, expected) => {
  const original = aBook([{ behavesAs, key: ['eel'], content: `@@${decorator}\nRent.` }]);
  for (const version of [original, inHost(original)]) {
    expect(await new PlayedChat(indexed(version)).presence(['eel', 'fog', 'eel', 'eel'])).toEqual(expected);
  }
});

test.each([
  ['{{#if 1}}\n  Open.\n{{/if}}{{#when::0}} Dry.{{:else}} Wet.{{/when}}', 'Open. Wet.', []],
  ['{{bot}} owes {{? 2*3}}.{{comment::x}} {{position::map}}', '{{char}} owes 6. {{outlet::map}}', []],
  ['{{#if {{equal::{{getvar::tide}}::high}}}}Wet.{{/if}}', '{{if {{.tide==high}}}}Wet.{{/if}}', ['macro-engine']],
  ['{{#if {{contains::{{getvar::a}}::b}}}}Wet.{{/if}}', undefined, ['condition']],
  ['{{range::[9000]}}', undefined, ['macro']],
  ['{{upper::{{getvar::tide}}}}', undefined, ['macro']],
  ['@@depth 3\n@@is_greeting 1\n@@@dont_activate\nWet.', '@@is_greeting 1\nWet.', ['decorator', 'from-oldest']],
])("RisuAI's %j is written as %j", async (content, written, kinds) => {
  const original = aBook([{ behavesAs: 'risuai', constant: true, content }]);
  expect(inHost(original).entries[0].content).toBe(written ?? content);
  expect((await listLosses(original, 'sillytavern')).losses.map(({ loss }) => loss.kind)).toEqual(kinds);
});

test('an entry that behaves as in SillyTavern is written as it stands', () => {
  const original = aBook([{ key: ['salt gate', 'e*l'], content: '@@depth 0\n{{#if 1}}Wet.{{/if}}' }]);
  expect(inHost(original).entries).toEqual(original.entries);
});

test.each([
  ['a World Info file', IN_FILE],
  ['a card', IN_CARD],
])('saving into %s translates too, and leaves nothing to save again', (_, form) => {
  const original = aBook([{ behavesAs: 'agnai', key: ['ee*'], content: '@@depth 1\nRent.' }]);
  const file = new FileEdit('Harbour', { entries: {} });
  const comparison = compareWithFile(original, file, form);
  writeDifferences(file, comparison, comparison.differences);
  expect(form.read(file.native(0), 0)).toMatchObject({
    key: ['/\\bee\\w*\\b/i'],
    content: 'Rent.',
    insertion_position: '@D:1 system',
  });
  expect(compareWithFile(original, file, form).differences).toEqual([]);
});

/** The export of a book, as it is read after an edit of its first entry in SillyTavern. */
function editedInHost(book, fields) {
  const file = exportedJson(book, 'sillytavern');
  Object.assign(file.entries[0], fields);
  return read(file);
}

test('an update keeps a translation that was edited in SillyTavern as SillyTavern reads it', () => {
  const content = '{{#if_pure {{equal::{{getvar::tide}}::high}}}} Wet. {{/if}}';
  const original = aBook([{ behavesAs: 'risuai', key: ['eel'], content }]);
  const file = editedInHost(original, { key: ['pike'] });
  expect(planUpdate(original, file).pairing.changed[0].updated).toMatchObject({
    behavesAs: 'sillytavern',
    key: ['pike'],
    content: '{{#if {{.tide==high}}}} Wet. {{/if}}',
  });
});

test.each([
  ['depth 2', { insertion_position: '@D:2 system' }, { depth: 5 }, { insertion_position: '@D:5 system' }],
  ['probability 100', { useProbability: true }, { probability: 30 }, { probability: 30 }],
  ['scan_depth 3', { depth: 3 }, { scanDepth: 9 }, { depth: 9 }],
])('@@%s does not come back to overrule an edit of the setting that it repeated', (line, fields, edit, expected) => {
  const original = aBook([{ behavesAs: 'v3', key: ['eel'], content: `@@${line}\nRent.`, ...fields }]);
  expect(editedInHost(original, edit).book.entries).toMatchObject([{ content: 'Rent.', ...expected }]);
});

test('an edit of the text and the keys in SillyTavern leaves an entry its decorators', () => {
  const original = aBook([{ behavesAs: 'v3', key: ['eel'], content: '@@depth 2\nRent.' }]);
  expect(editedInHost(original, { key: ['pike'], content: 'Toll.' }).book.entries).toEqual([
    { ...original.entries[0], key: ['pike'], content: '@@depth 2\nToll.' },
  ]);
});

test.each([
  { lorebookVersion: 5, entries: [{ keys: ['fog'], text: 'Thick.' }] },
  { kind: 'memory', entries: [{ keywords: ['fog'], entry: 'Thick.' }] },
  { type: 'risu', data: [{ key: 'fog', content: 'Thick.' }] },
])('World Info is exported without the field that would make SillyTavern read it as %j', (file) => {
  const exported = exportedJson(read({ ...file, mine: 1 }).book, 'sillytavern');
  expect(exported).toMatchObject({ mine: 1, entries: { 0: { content: 'Thick.' } } });
  expect(exported).not.toHaveProperty(Object.keys(file)[0]);
});
