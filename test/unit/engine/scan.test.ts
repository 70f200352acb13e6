import { expect, test } from 'vitest';
import { arrangeForHost } from '../../../shared/engine/placement';
import { scan } from '../../../shared/engine/scan';
import { FILTER_LOGIC, newEntry } from '../../../shared/lore/entry';
import { getEntryStrategy } from '../../../shared/lore/strategy';
import { aBook, aHostBook, anInput, fired, somePorts } from '../../support/engine';

const chain = (length) => Array.from({ length }, (_, at) => ({ key: [`link${at}`], content: `link${at + 1}` }));

test('a strategy is constant before vectorized, and only for a true `true`', () => {
  expect(getEntryStrategy({ constant: true, vectorized: true })).toBe('constant');
  expect(getEntryStrategy({ constant: 'yes', vectorized: true })).toBe('vectorized');
  expect(getEntryStrategy({ constant: null, vectorized: 1 })).toBe('normal');
});

test.each([
  ['ferry', ['none', 'notAll']],
  ['ferry at night', ['any', 'notAll']],
  ['ferry at night in rain', ['any', 'all']],
])('in %j the filters that pass are %j', async (text, passing) => {
  const names = Object.keys(FILTER_LOGIC);
  const filtered = names.map((name) => ({
    key: ['ferry'],
    selective: true,
    optional_filter: ['night', 'rain'],
    selectiveLogic: FILTER_LOGIC[name],
  }));
  expect((await fired(aBook(filtered), text)).map((uid) => names[uid])).toEqual(passing);
});

test("scan depth is the entry's, else the book's, else that of the rules", async () => {
  const chat = ['five', 'four', 'three', 'two', 'one'];
  const entries = [...chat.map((key) => ({ key: [key] })), { key: ['five'], depth: 5 }];
  expect(await fired(aBook(entries), chat)).toEqual([1, 2, 3, 4, 5]);
  expect(await fired(aBook(entries, { scan_depth: 1 }), chat)).toEqual([4, 5]);
  expect(await fired(aHostBook(entries), chat)).toEqual([3, 4, 5]);
});

test("recursion stops at the book's limit, and does not run where it is off", async () => {
  expect(await fired(aBook(chain(9)), 'link0')).toEqual([0, 1, 2, 3, 4, 5]);
  expect(await fired(aBook(chain(9), { recursion_limit: 1 }), 'link0')).toEqual([0, 1]);
  expect(await fired(aBook(chain(9), { recursive_scanning: false }), 'link0')).toEqual([0]);
  expect(await fired(aHostBook(chain(9)), 'link0')).toHaveLength(9);
});

test('the text of an imported book can trigger a book made here, and not the reverse', async () => {
  const imported = aHostBook([{ key: ['inn'], content: 'cellar' }, { key: ['rats'] }]);
  const ours = aBook([{ key: ['cellar'], content: 'rats' }]);
  const { activations } = await scan(anInput([ours, imported], 'inn'), somePorts());
  expect(activations.map(({ text }) => text)).toEqual(['cellar', 'rats']);
  expect(activations[1].cause).toMatchObject({
    key: 'cellar',
    seen: { origin: { in: 'entry', book: 'Imported', uid: 0 } },
  });
});

test('books made here scan the scene and the world state, and other sources where an entry asks', async () => {
  const readSource = (source) => ({ scene: 'harbour', world_state: 'war', scenario: 'winter' })[source] ?? '';
  const entries = [
    { key: ['harbour'] },
    { key: ['war'] },
    { key: ['winter'] },
    { key: ['winter'], additional_matching_sources: ['scenario'] },
  ];
  expect(await fired(aBook(entries), 'Hello.', { readSource })).toEqual([0, 1, 3]);
  expect(await fired(aHostBook(entries), 'Hello.', { readSource })).toEqual([3]);
});

test('a group goes to the highest order, then the best score, then a weighted draw', async () => {
  const member = (fields) => ({ group: 'weather', key: ['sky'], ...fields });
  expect(await fired(aBook([member({ key: ['sky', 'sea'] }), member({ insertion_order: 101 })]), 'sky sea')).toEqual([
    1,
  ]);
  expect(await fired(aBook([member({}), member({ key: ['sky', 'sea'] })]), 'sky sea')).toEqual([1]);
  const weighted = aBook([member({ groupWeight: 10 }), member({ groupWeight: 90 })]);
  expect(await fired(weighted, 'sky', {}, { random: () => 0.09 })).toEqual([0]);
  expect(await fired(weighted, 'sky', {}, { random: () => 0.11 })).toEqual([1]);
});

test('the two rule sets keep their groups apart', async () => {
  const member = [{ group: 'weather', constant: true }];
  expect(await fired([aBook(member), aHostBook(member)], '')).toEqual([0, 0]);
});

test('an entry that loses its roll says what it rolled', async () => {
  const book = aBook([{ key: ['ferry'], useProbability: true, probability: 30 }]);
  const { activations, rejections } = await scan(
    anInput(book, 'We wait for the ferry.'),
    somePorts({ random: () => 0.8 }),
  );
  expect(activations).toEqual([]);
  expect([...rejections.values()]).toEqual([{ reason: 'lost-roll', rolled: 80, chance: 30 }]);
});

test('a forced entry gets past its filters, timers, group and roll, unless it is switched off', async () => {
  const blocked = { delay: 9, triggers: ['quiet'], useProbability: true, probability: 0, group: 'one' };
  const book = aBook([{ constant: true, group: 'one', insertion_order: 999 }, blocked, { enabled: false }]);
  const externalActivations = [1, 2].map((uid) => ({ book: 'Book', uid, reason: 'forced' }));
  expect(await fired(book, '', { externalActivations })).toEqual([1]);
});

test('an outlet of a book made here is handed over joined, in rising order', async () => {
  const outlet = (insertion_order) => ({
    constant: true,
    insertion_position: 'Outlet',
    outletName: 'news',
    insertion_order,
  });
  const { activations } = await scan(anInput(aBook([outlet(2), outlet(3), outlet(1)]), ''), somePorts());
  expect(arrangeForHost(activations).flatMap(({ text }) => text || [])).toEqual(['#2\n#0\n#1']);
});

test('a stopped pattern is named, and the other keys of its entry still work', async () => {
  const book = aBook([{ key: ['/(a+)+$/', 'cave'] }]);
  const { activations, runaways } = await scan(
    anInput(book, 'a cave'),
    somePorts({ findPattern: async () => 'runaway' }),
  );
  expect(activations).toHaveLength(1);
  expect([...runaways.values()]).toEqual(['/(a+)+$/']);
});

test('an edited book matches its new keys only, however often it is edited', async () => {
  const book = aBook([{ key: ['old'] }, { key: ['gone'] }]);
  for (let edit = 0; edit <= 2500; edit++) book.setEntries([newEntry(0, { key: [`word${edit}`] })]);
  expect(await fired(book, 'old gone word7')).toEqual([]);
  expect(await fired(book, 'word2500')).toEqual([0]);
});

test('an entry that is edited in the middle of a scan enters once', async () => {
  const book = aBook([{ key: ['echo'], content: 'echo {{roll}}' }]);
  const expandMacros = (text) => {
    book.put(newEntry(0, { key: ['echo'], content: 'edited' }));
    return text;
  };
  expect(await fired(book, 'echo', {}, { expandMacros })).toEqual([0]);
});

test("under SillyTavern's rules, an entry that loses twice in one group takes the last entry with it", async () => {
  const twice = { key: ['sky'], group: 'a,a' };
  const book = aHostBook([{ key: ['sky', 'sea'], group: 'a' }, twice, { key: ['sky'] }, { key: ['sky'] }]);
  expect(await fired(book, 'sky sea', { settings: { groupScoring: true, recursive: false } })).toEqual([0, 2]);
});
