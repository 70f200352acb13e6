import { countBy } from 'lodash-es';
import { expect, test } from 'vitest';
import { connectionsOf } from '../../../../client-extension/features/fragments/map/connections';
import { overview } from '../../../../client-extension/features/fragments/map/drawing';
import { buildMap } from '../../../../shared/fragments/map/build-map';
import { sentencesWithNames } from '../../../../shared/fragments/map/excerpt';
import { findPath } from '../../../../shared/fragments/map/find-path';
import { aFragment, anEntry } from './map-parts';

function pathIn(map, ...labels) {
  const [from, to] = labels.map((label) => map.nodes.find((node) => node.label === label));
  return findPath(map, from, to).map((step) => [step.to.label, ...step.chunkIds]);
}

const LETTER = [
  'We left Odrun asleep.\n\nNo one had seen Ysolt.',
  'The boat took Odrun to Ysolt.',
  'They paid Ysolt in Gullhaven.',
  'No one knows Thrale.',
];

test('two names connect by the passages that they share, the closest first, or else through a third name', async () => {
  const map = await buildMap([], [aFragment(LETTER)]);
  expect(pathIn(map, 'Odrun', 'Ysolt')).toEqual([['Ysolt', 2, 1]]);
  expect(pathIn(map, 'Gullhaven', 'Odrun')).toEqual([
    ['Ysolt', 3],
    ['Odrun', 2, 1],
  ]);
});

test('being in one fragment connects nothing, and an entry that has both names does', async () => {
  expect(pathIn(await buildMap([], [aFragment(LETTER)]), 'Thrale', 'Odrun')).toEqual([]);
  const map = await buildMap([anEntry(0, 'Thrale', 'He owes Odrun.')], [aFragment(LETTER)]);
  expect(pathIn(map, 'Thrale', 'Odrun')).toEqual([['About Thrale'], ['Odrun']]);
});

test("what a model repeats, or lists though the map has it, adds nothing to the map's totals", async () => {
  const found = (name) => ({
    entities: [name, 'odrun'].map((one) => ({ name: one, type: null })),
    relations: [{ from: 'Odrun', label: 'loves', to: 'Ysolt' }],
  });
  expect((await buildMap([], [aFragment(LETTER)])).totals).toEqual({ names: 4, relations: 0 });
  const enriched = await buildMap([], [aFragment(LETTER, {}, [found('boat'), found('the Boat')])]);
  expect(enriched.totals).toEqual({ names: 5, relations: 1 });
});

test('the overview of a crowded book has its main names, a small note’s too, and is neither a star nor a hairball', async () => {
  const name = (n) => `Zor${n}ia`;
  const book = Array.from({ length: 150 }, (_, n) => `We saw ${name(n % 7)} with ${name(n)} and ${name(n + 1)}.`);
  const map = await buildMap([], [aFragment(book), aFragment(['Ask Thrale.'], { id: 2 })]);
  const { nodes, lines, left } = overview(map, connectionsOf(map), 30);

  expect(nodes.map(({ label }) => label)).toEqual(expect.arrayContaining(['Thrale', ...[0, 3, 6].map(name)]));
  expect([nodes.length, left]).toEqual([30, 124]);
  expect(lines.length).toBeLessThan(2 * nodes.length);
  const degrees = countBy(lines.flatMap(({ source, target }) => [source, target]));
  expect(Object.keys(degrees)).toHaveLength(30);
  expect(degrees['fragment:1']).toBe(1);
});

test('the overview draws an entry and its name once, and people before an everyday key', async () => {
  const text = ['We met Captain Voss in a coat.', 'A coat hid Voss.', 'The coat was wet.', 'They told Voss of Anna.'];
  const entries = [anEntry(0, 'Captain Voss'), anEntry(1, 'coat')];
  const map = await buildMap(
    [{ ...entries[0], title_memo: 'Voss' }, entries[1]],
    [aFragment([...text, 'We left Anna.'])],
  );
  const labels = overview(map, connectionsOf(map), 30).nodes.map(({ label }) => label);
  expect(labels.filter((label) => label.includes('Voss'))).toHaveLength(1);
  expect(labels.indexOf('Anna')).toBeLessThan(labels.indexOf('coat'));
});

test.each([
  [
    'Odrun slept. It rained. Then **Odrun** met Dr. Vane. We left.',
    [['Odrun'], ['Vane']],
    'Then [Odrun] met Dr. [Vane].',
  ],
  [`Odrun slept. ${'It rained. '.repeat(20)}Vane woke.`, [['Odrun'], ['Vane']], '[Odrun] slept. … [Vane] woke.'],
  ['| Day | Feast |\n|---|---|\n| | 14th | | Bartermoot |', [['Bartermoot']], '14th | [Bartermoot]'],
  ['Cut wood. Fear the Wood.', [['Wood']], 'Fear the [Wood].'],
  ['他走了。他偷了王冠。', [['王冠']], '他偷了[王冠]。'],
])('the evidence in %j is the sentences that have the names', (passage, names, shown) => {
  const parts = sentencesWithNames(passage, names).map(({ text, isName }) => (isName ? `[${text}]` : text));
  expect(parts.join('').trim()).toBe(shown);
});
