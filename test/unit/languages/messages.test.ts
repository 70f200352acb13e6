// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are dictionary keys.
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { reportLines } from '../../../client-extension/features/import-export/report-lines';
import { routes } from '../../../shared/contract/routes';
import { msg, setDictionary, translated, translatedList } from '../../../shared/errors/message';
import { Refusal } from '../../../shared/errors/refusal';
import { startCore } from '../../support/core/start-core';

const GERMAN = {
  'There is no lorebook "${0}".': '„${0}“ gibt es nicht.',
  '${0} is not ${1}, so it is kept but not applied': '${1} ist ${0} nicht',
  'a number': 'Eine Zahl',
  '${0} entries': '${0} Einträge',
  '${0}, ${1}': '${0} und ${1}',
  'must not be blank': 'darf nicht leer sein',
  'expected ${0}, received ${1}': '${1} statt ${0}',
  'Too big': 'Zu groß',
  'Too small': 'Zu klein',
  '${0}: expected string to have ${1} characters': '${0} (${1} Zeichen)',
  '${0}: expected ${1} to be ${2}': '${0} (${2})',
  'Invalid option: expected one of ${0}': 'nur ${0}',
  'expected ${0}, or a depth such as "@D:3 system"': '${0} oder eine Tiefe',
  'not a valid value': 'ungültig',
};

beforeEach(() => setDictionary((template) => GERMAN[template] ?? template));
afterEach(() => setDictionary((template) => template));

async function refusalOf(sent) {
  const response = await sent;
  const body = await response.json();
  return { route: body.error.message, page: Refusal.fromResponse(response.status, body).message };
}

test("a route refuses in English, and the page says the same in the user's language", async () => {
  const core = await startCore();
  expect(await refusalOf(core.send('GET', '/lorebooks/Quay'))).toEqual({
    route: 'There is no lorebook "Quay".',
    page: '„Quay“ gibt es nicht.',
  });
});

test('an invalid field keeps its name, and its fault is translated', async () => {
  const core = await startCore();
  const names = [' ', 3, 'a'.repeat(1001)].map((name) => ({ name }));
  const bodies = [...names, { name: 'A', settings: { scan_depth: -1 } }, { name: 'A', rules: 'mine' }];
  const refusals = await Promise.all(bodies.map((body) => refusalOf(core.send('POST', '/lorebooks', body))));
  expect(refusals.map(({ page }) => page)).toEqual([
    'name: darf nicht leer sein.',
    'name: number statt string.',
    'name: Zu groß (<=1000 Zeichen).',
    'settings.scan_depth: Zu klein (>=0).',
    expect.stringMatching(/^rules: nur "\w+"\|"\w+"\.$/),
  ]);
});

test.each([
  ['/entries/batch', { operations: [{ op: 'burn' }] }, /^operations\[0\]\.op: nur "add"\|"update"/],
  ['/lorebooks/x/entries', { content: '', insertion_position: 'Up' }, /^insertion_position: Before .* eine Tiefe\.$/],
  ['/lorebooks/x/entries', { content: [] }, /^content: array statt string\.$/],
  ['/lorebooks/x/entries', { content: null }, /^content: null statt string\.$/],
  ['/moves/x?replace=no', new Uint8Array(), /^replace: nur "true"\.$/],
  ['/story/jobs/x/finish', {}, /^body: ungültig\.$/],
])('a rarer fault in a request to %s is translated too (case %#)', async (path, body, words) => {
  const core = await startCore();
  expect((await refusalOf(core.send('POST', path, body))).page).toMatch(words);
});

test("an import's report is translated with its count and its list, but not the entries' titles", async () => {
  const core = await startCore();
  const entries = ['a number', '${0}'].map((comment, uid) => ({ uid, comment, key: ['k'], content: '.', order: 'x' }));
  const body = new TextEncoder().encode(JSON.stringify({ entries: { ...entries } }));
  const report = await core.call(routes.previewImport, { query: {}, body });
  const examples = '“a number”, “${0}”';
  expect(report.warnings).toContain(`“order” is not a number, so it is kept but not applied (2 entries: ${examples}).`);
  expect(reportLines(report, 'warnings')).toContain('Eine Zahl ist “order” nicht (2 Einträge: “a number” und “${0}”).');
});

test("a user's text comes out as it went in, even if it is a key of the dictionary or looks like a placeholder", () => {
  const piece = fc.oneof(fc.constantFrom(...Object.keys(GERMAN), '${0}', '${1}', '$&', '$1'), fc.string());
  const text = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''));
  const property = fc.property(text, text, (one, other) => translated(msg`${one}, ${other}`) === `${one} und ${other}`);
  fc.assert(property, { seed: 1 });
});

test("an older plugin's refusals and reports show in its English", () => {
  const error = { code: 'not-found', message: 'There is no lorebook "${0}".' };
  expect(Refusal.fromResponse(404, { error }).message).toBe(error.message);
  expect(reportLines({ warnings: ['must not be blank'] }, 'warnings')).toEqual(['must not be blank']);
});

test("a list on screen has the language's comma, and its names stay as they are", () => {
  expect(translatedList(['Quay, north', 'a number', '${1}'])).toBe('Quay, north und a number und ${1}');
});
