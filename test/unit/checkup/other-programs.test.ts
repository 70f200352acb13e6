import { expect, test } from 'vitest';
import { DEFAULT_WORLD_INFO_SETTINGS } from '../../../shared/checkup/checkup-context';
import { aHostBook, fired } from '../../support/engine';
import { applyChanges, findingsOf } from './run-checkup';

const bookWith = (behavesAs, content, fields = {}) => aHostBook([{ key: ['halyard'], behavesAs, content, ...fields }]);
const codesOf = async (book, options = {}) =>
  (await findingsOf(book, { budget: 300, ...options })).map(({ code }) => code);

test.each([
  ['sillytavern', 'It is <%= weather %>.', 'script'],
  ['sillytavern', 'It is {{weather}}.', 'unknown-macro'],
  ['risuai', '{{#if 1}}Never closed.', 'unknown-macro'],
  ['risuai', '{{setvar::a::1}}', 'unknown-macro'],
  ['v3', '@@glow\nRope.', 'ignored-decorator'],
  ['v3', '@@depth deep\nRope.', 'ignored-decorator'],
  ['v3', '@@instruct_depth 40\nRope.', 'ignored-decorator'],
  ['v3', '@@role user\nRope.', 'ignored-decorator'],
  ['risuai', '@@inject_at sidebar\nRope.', 'no-position'],
])('under %s, %j is reported as %s', async (behavesAs, content, code) => {
  expect(await codesOf(bookWith(behavesAs, content))).toEqual([code]);
});

test.each([
  ['sillytavern', '@@depth 0\nRope.', {}, 'ignored-decorator'],
  ['sillytavern', '{{#when::0}}Rope.{{/when}}', {}, 'unknown-macro'],
  ['risuai', '@@probability 0\nRope.', {}, 'zero-probability'],
  ['v3', '@@scan_depth 0\nRope.', {}, 'scans-nothing'],
  ['risuai', '@@match_full_word\nRope.', { key: ['main halyard'] }, 'word-edges'],
  ['agnai', 'Rope.', { key: ['канат'] }, 'word-edges'],
  ['v3', '@@no_recursive_search\nRope.', { delayUntilRecursion: 1 }, 'awaits-recursion'],
])('under %s, %j has a fix that ends its finding', async (behavesAs, content, fields, code) => {
  const book = bookWith(behavesAs, content, fields);
  const findings = await findingsOf(book);
  expect(findings).toMatchObject([{ code }]);
  applyChanges(book, findings[0].fix.changes);
  expect(await codesOf(book)).toEqual([]);
});

test.each([
  ['sillytavern', '@@activate\n{{char}} {{if .tide}}{{getvar::tide}}{{else}}{{random::a::b}}{{/if}} {{// x}}', {}],
  ['v3', '@@instruct_depth 40\n@@@depth 2\nRope.', {}],
  ['v3', '@@probability 50\nRope.', { useProbability: true, probability: 0 }],
  ['v3', '@@scan_depth 3\nRope.', { depth: 0 }],
  ['v3', '@@disable_ui_prompt system_prompt', {}],
  ['v3', '@@depth 0\nRope.', { insertion_position: 'Outlet' }],
  ['risuai', `{{#if {{equal::{{getvar::a}}::1}}}}${'Rope. '.repeat(900)}{{/if}}`, {}],
  ['risuai', 'Rope.', { key: ['등대'], content: '등대2' }],
  ['agnai', 'Rope.', { key: ['Capt.*', 'haly?rd'] }],
])('under %s, sound entry %# raises nothing', async (behavesAs, content, fields) => {
  expect(await codesOf(bookWith(behavesAs, content, fields))).toEqual([]);
});

test('an entry that waits for recursion is not called dead if @@recursive can start it', async () => {
  const entries = [
    { key: ['halyard'], behavesAs: 'v3', content: 'Rope.', delayUntilRecursion: 1 },
    { constant: true, behavesAs: 'v3', content: '@@recursive\nHaul the halyard.' },
  ];
  const book = aHostBook(entries, { recursive_scanning: false });
  expect([await fired(book, 'Hm.'), await codesOf(book)]).toEqual([[1, 0], []]);
});

test("a RisuAI key that is made a regex still ignores letter case, whatever the user's setting", async () => {
  const settings = { ...DEFAULT_WORLD_INFO_SETTINGS, caseSensitive: true };
  const [{ fix }] = await findingsOf(bookWith('risuai', 'Rope.', { key: ['halyard.*'] }), { settings });
  expect(fix.changes[0].to).toEqual({ key: ['/halyard.*/i'] });
});

test("another extension's macro is not reported", async () => {
  const hasMacro = (name) => name === 'weather';
  expect(await codesOf(bookWith('sillytavern', 'It is {{weather}}.'), { hasMacro })).toEqual([]);
});
