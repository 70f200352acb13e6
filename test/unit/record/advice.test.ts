import '../../support/translation';
import { expect, test, vi } from 'vitest';
import { SETTINGS } from '../../../client-extension/features/books/form/settings';
import { explainAbsence } from '../../../client-extension/features/record/advice/explain-absence';
import { addKeyFix, fixFor } from '../../../client-extension/features/record/advice/fixes';
import { BOOK_SETTING_NAMES, SOURCE_NAMES } from '../../../client-extension/ui/wording/setting-names';
import { listEntries, searchEntries } from '../../../shared/engine/explain/find-entries';
import { scan } from '../../../shared/engine/scan';
import { seededRandom } from '../../../shared/engine/seeded-random';
import { FILTER_LOGIC } from '../../../shared/lore/entry';
import { makeRecord } from '../../../shared/record/make-record';
import { Overlay } from '../../../shared/story/overlay';
import { aBook, anInput, fired, somePorts } from '../../support/engine';

vi.mock('../../../client-extension/host/chat/characters', () => ({
  replySpeakers: () => () => ({ file: 'Marlow', tags: [] }),
}));
vi.mock('../../../client-extension/host/chat/chat-metadata', () => ({ getChatMetadata: () => undefined }));
vi.mock('../../../client-extension/features/record/native-edits', () => ({ nativeBookSavedAt: () => undefined }));

const CHAT = ['A mill.', 'So.', 'And?', 'Well.', 'Yes.', 'To the inn, innkeeper, by the gatehouse.'];

/** The entry that is asked about is 0. Entry 1 is always in and names the ferry; entry 2 fires on that and names Odo. */
const aCase = (rules, { entry = {}, source = {}, book = {}, settings = {}, budget = 100_000 }) => ({
  entry: { key: ['inn'], content: 'Beds cost two coins a night.', ...entry },
  source: { title_memo: 'Tides', constant: true, content: 'The ferry.', insertion_order: 900, ...source },
  book: { rules, ...book },
  settings,
  budget,
});

async function play({ entry, source, book: bookSettings, settings, budget }, change = (book) => book) {
  const book = change(aBook([entry, source, { key: ['ferry'], content: 'Odo rows.' }], bookSettings));
  const timers = [{ book: 'Book', uid: 0, kind: 'cooldown', unit: 'messages', left: 2, fresh: false }];
  const readSource = (name) => (name === 'scenario' ? 'winter' : '');
  const history = { greetings: 1, userMessages: 3, replies: 2, matched: [{ book: 'Book', uid: 0, fresh: false }] };
  const chat = { timers, readSource, history, greeting: 0, personaName: 'Wren' };
  const prepared = { input: anInput(book, CHAT, { settings, budget, ...chat }), ports: somePorts() };
  const result = await scan(prepared.input, prepared.ports);
  const messages = CHAT.map((mes) => ({ name: 'Wren', mes }));
  const metadata = { id: 'r', at: '', trigger: 'normal', budget, messages, length: 6, asSaved: (saved) => saved };
  const record = makeRecord(result, metadata, { unplaced: new Map(), passages: [] });
  const context = { record, messages, replyAt: messages.length, books: prepared.input.books };
  return {
    isIn: record.entries.some(({ uid }) => uid === 0),
    explain: async () => (await explainAbsence(book.get(0), context, { prepareScan: async () => prepared })).obstacles,
  };
}

const named = (name, table) => Object.keys(table).find((key) => (table[key].label ?? table[key]) === name);
const EMPTY = { triggers: [], optional_filter: [], group: '', characterFilter: { names: [], tags: [] } };

/** What a user does on reading a remedy. Settings are looked up by the labels that the forms show. */
const ACTIONS = [
  [/^In “Tides”, turn off “(.+?)”/, ({ source }, name) => Object.assign(source, { [named(name, SETTINGS)]: false })],
  [/^In “Tides”, change “(.+?)”/, ({ source }, name) => Object.assign(source, { [named(name, SETTINGS)]: null })],
  [/^Turn on “Recursive Scan” in SillyTavern/, ({ settings }) => Object.assign(settings, { recursive: true })],
  [/^Set that to 0 in SillyTavern/, ({ settings }) => Object.assign(settings, { maxPasses: 0 })],
  [/^Turn on “(.+?)” in/, ({ book }, name) => Object.assign(book, { [named(name, BOOK_SETTING_NAMES)]: true })],
  [/^Raise “(.+?)” in its book/, ({ book }, name) => Object.assign(book, { [named(name, BOOK_SETTING_NAMES)]: 999 })],
  [/[Tt]urn (on|off) “(.+?)”/, ({ entry }, to, name) => Object.assign(entry, { [named(name, SETTINGS)]: to === 'on' })],
  [/[Ss]et “(.+?)” to (\d+)/, ({ entry }, name, to) => Object.assign(entry, { [named(name, SETTINGS)]: Number(to) })],
  [
    /[Rr]aise “(.+?)”. At (\d+)/,
    ({ entry }, name, to) => Object.assign(entry, { [named(name, SETTINGS)]: Number(to) }),
  ],
  [
    /(?:[Cc]lear(?: its)?|out of) “(.+?)”/,
    ({ entry }, name) => Object.assign(entry, { [named(name, SETTINGS)]: EMPTY[named(name, SETTINGS)] }),
  ],
  [/story uses to “(.+?)”/, ({ entry }, name) => Object.assign(entry, { [named(name, SETTINGS)]: ['inn'] })],
  [/^Remove that line from “(.+?)”/, ({ entry }, name) => Object.assign(entry, { [named(name, SETTINGS)]: 'Beds.' })],
  [
    /^Under “(.+?)”, choose “(.+?)”/,
    ({ entry }, name, source) => Object.assign(entry, { [named(name, SETTINGS)]: [named(source, SOURCE_NAMES)] }),
  ],
];

function follow(state, obstacles) {
  for (const { remedy } of obstacles) {
    const [pattern, act] = ACTIONS.find(([pattern]) => pattern.test(remedy)) ?? expect.unreachable(remedy);
    act(state, ...pattern.exec(remedy).slice(1));
  }
}

/** Presses each piece of advice's button. Where it asks for a key, the user types one that the chat has. */
function press(state, obstacles) {
  for (const advice of obstacles) {
    const fix = advice.fix.kind === 'key' ? addKeyFix(advice.fix.of, 'inn') : advice.fix;
    if (fix.kind === 'entry') {
      const edited = fix.of.entry.uid === 0 ? state.entry : state.source;
      Object.assign(edited, fix.fields({ ...fix.of.entry, ...edited }));
    } else Object.assign(fix.kind === 'book' ? state.book : state.settings, fix.settings);
  }
}

const filtered = (selectiveLogic, ...optional_filter) => ({
  entry: { selective: true, selectiveLogic, optional_filter },
});

/** Faults that can stand together in one entry, each with the words that explain it. */
const GATE_FAULTS = [
  ['switched off', { entry: { enabled: false } }],
  ['other kinds of generation than “Normal”', { entry: { triggers: ['swipe'] } }],
  ['character filter', { entry: { characterFilter: { names: ['Odo'], tags: [], isExclude: false } } }],
  ['delay has', { entry: { delay: 30 } }],
  ['cooldown has', { entry: { cooldown: 3 } }],
  ['@@dont_activate', { entry: { content: '@@dont_activate\nBeds.' } }],
  ['chance is 0%', { entry: { useProbability: true, probability: 0 } }],
  ['out of the first pass', { entry: { delayUntilRecursion: 1, excludeRecursion: true } }],
];
const KEY_FAULTS = [
  ['no keys', { entry: { key: [] } }],
  ['None of its keys', { entry: { key: ['dragon'] } }],
  ['another letter case', { entry: { key: ['INN'], caseSensitive: true } }],
  ['inside a longer word', { entry: { key: ['gate'], excludeRecursion: true } }],
  ['6 messages ago', { entry: { key: ['mill'] } }],
  ['only in the scenario', { entry: { key: ['winter'] } }],
  ['needs one of “night”', filtered(FILTER_LOGIC.any, 'night')],
  ['needs “night”', filtered(FILTER_LOGIC.all, 'night', 'gatehouse')],
  ['filter forbids', filtered(FILTER_LOGIC.none, 'gatehouse')],
  ["entries' text cannot trigger it", { entry: { key: ['ferry'], excludeRecursion: true } }],
  ['set to trigger no other entry', { entry: { key: ['ferry'] }, source: { preventRecursion: true } }],
  ['only the entries that it lists', { entry: { key: ['ferry'] }, source: { wakes: [2] } }],
  ['recursion off', { entry: { key: ['ferry'] }, book: { recursive_scanning: false } }],
  ['limit of 1 step', { entry: { key: ['Odo'] }, book: { recursion_limit: 1 } }],
];
const OTHER_FAULTS = [
  ['out of the first pass', { entry: { key: [], constant: true, delayUntilRecursion: 1, excludeRecursion: true } }],
  ['rolled 50 and needed 20', { entry: { useProbability: true, probability: 20 } }],
  ['“Tides” won the group', { entry: { group: 'sea' }, source: { group: 'sea', groupOverride: true } }],
  ["book's budget of 5", { book: { token_budget: 5 } }],
  ['World Info budget of 5', { budget: 5 }],
];
const HOST_FAULTS = [
  ['recursion is off', { entry: { key: ['ferry'] }, settings: { recursive: false } }],
  ['“Max Recursion Steps” allows', { entry: { key: ['Odo'] }, settings: { maxPasses: 2 } }],
];

const FAULTS = [...GATE_FAULTS, ...KEY_FAULTS, ...OTHER_FAULTS];
test.each([
  ...FAULTS.map((fault) => ['roleforge', ...fault]),
  ...[...FAULTS, ...HOST_FAULTS].map((fault) => ['sillytavern', ...fault]),
])('under %s rules, the advice for “%s” lets the entry in, by hand and by its button', async (rules, words, fault) => {
  const [state, pressed] = [aCase(rules, structuredClone(fault)), aCase(rules, structuredClone(fault))];
  const { isIn, explain } = await play(state);
  const obstacles = await explain();
  expect([isIn, obstacles[0].why]).toEqual([false, expect.stringContaining(words)]);

  follow(state, obstacles);
  press(pressed, obstacles);

  expect([(await play(state)).isIn, (await play(pressed)).isIn]).toEqual([true, true]);
});

const decorated = (line, key = 'inn') => ({ entry: { behavesAs: 'v3', key: [key], content: `${line}\nBeds.` } });

test.each([
  ['only once in a chat', decorated('@@dont_activate_after_match')],
  ['has written 5 messages. With the greeting, the count is 3', decorated('@@activate_only_after 5')],
  ['a multiple of 2', decorated('@@activate_only_every 2')],
  ['alternate greeting #2, and this one opens with the first message', decorated('@@is_greeting 2')],
  ['the user icon “Odo”', decorated('@@is_user_icon Odo')],
  ['needs one of “night”, “rain”', decorated('@@additional_keys night,rain')],
  ['has “gatehouse”, which', decorated('@@exclude_keys night,gatehouse')],
  ['has “inn”, “gatehouse”, which', decorated('@@exclude_keys_all inn,gatehouse')],
  ['chance is 0%', decorated('@@probability 0')],
  ['rolled 50 and needed 20', decorated('@@probability 20')],
  ['6 messages ago, and Scan Depth is 3', decorated('@@scan_depth 3', 'mill')],
  ["entries' text cannot trigger it", decorated('@@no_recursive_search', 'ferry')],
  [
    'trigger no other entry',
    { entry: { key: ['ferry'] }, source: { behavesAs: 'risuai', content: '@@unrecursive\nThe ferry.' } },
  ],
])('the advice for “%s” names the decorator, and its button lets the entry in', async (words, fault) => {
  const state = aCase('roleforge', fault);
  const [name] = /@@\w+/.exec(JSON.stringify(fault));
  const obstacles = await (await play(state)).explain();
  expect(obstacles.map(({ why }) => why)).toEqual([expect.stringContaining(words)]);
  expect(obstacles[0].why + obstacles[0].remedy).toContain(name);
  press(state, obstacles);
  expect((await play(state)).isIn).toBe(true);
});

test.each([
  ['following one answer', follow],
  ['pressing its buttons', press],
])('where several things keep an entry out, %s removes them all', async (_, act) => {
  const random = seededRandom(11);
  const failures = [];
  for (let round = 0; round < 400; round++) {
    const faults = [...GATE_FAULTS.filter(() => random() < 0.3), KEY_FAULTS[round % KEY_FAULTS.length]];
    const part = (name) => Object.assign({}, ...faults.map(([, fault]) => structuredClone(fault[name])));
    const parts = { entry: part('entry'), source: part('source'), book: part('book') };
    const state = aCase(random() < 0.5 ? 'roleforge' : 'sillytavern', parts);
    const obstacles = await (await play(state)).explain();
    act(state, obstacles);
    if (!(await play(state)).isIn) failures.push({ faults: faults.map(([words]) => words), obstacles });
  }
  expect(failures).toEqual([]);
});

test("the button for a group's cooldown clears it on every member that sets one", async () => {
  const members = [{ key: ['inn'] }, { groupCooldown: 3 }, { groupCooldown: 5 }].map((one) => ({
    ...one,
    group: 'sea',
  }));
  const book = aBook([...members, { group: 'land', groupCooldown: 2 }]);
  const timers = [
    { book: 'Book', uid: 1, kind: 'groupCooldown', group: 'sea', unit: 'replies', left: 2, fresh: false },
  ];
  const { rejections } = await scan(anInput(book, CHAT, { timers }), somePorts());

  const { fixes } = fixFor(rejections.get(book.get(0)), book.get(0), [book]);
  for (const { of, fields } of fixes) book.put({ ...of.entry, ...fields(of.entry) });

  expect(fixes.map(({ of }) => of.entry.uid)).toEqual([1, 2]);
  expect(await fired(book, CHAT, { timers })).toEqual([0]);
});

test('a constant that the budget cut is told of Constants first', async () => {
  const { explain } = await play(aCase('roleforge', { entry: { constant: true }, budget: 5 }));
  expect((await explain())[0].remedy).toContain(`“${BOOK_SETTING_NAMES.constants_first}”`);
});

test('an entry with no chance is not told to swipe', async () => {
  const { explain } = await play(aCase('roleforge', { entry: { useProbability: true, probability: 0 } }));
  expect(JSON.stringify(await explain())).not.toMatch(/swipe/i);
});

test('an entry whose reply was swiped away is called rolled back, and is in again with that reply', async () => {
  const state = aCase('roleforge', {});
  const inStory = (inherited) => (book) => {
    const overlay = new Overlay();
    const creation = { kind: 'new', status: 'applied', target: { book: 'Book', uid: 0 }, source: { anchor: 'first' } };
    overlay.load([creation], inherited, (_, uid) => book.get(uid).entry);
    for (const entry of overlay.overrides([]).get('Book') ?? []) book.put(entry);
    return book;
  };

  expect(await (await play(state, inStory([]))).explain()).toEqual([
    {
      why: expect.stringMatching(/^It is rolled back/),
      remedy: expect.stringMatching(/^Go back to that reply/),
      fix: expect.objectContaining({ kind: 'shortcut' }),
    },
  ]);
  expect((await play(state, inStory(['first']))).isIn).toBe(true);
});

test('a copy and its original are found once, under the title of either', () => {
  const ferry = { title_memo: 'Ferry', key: ['ferry'], content: 'It sails.' };
  const [original, copy] = [aBook([ferry], {}, 'Quay'), aBook([{ ...ferry, title_memo: 'Boat' }], {}, 'Copy')];
  Object.assign(original.label, { native: true });
  const list = listEntries([{ book: original }, { book: copy }]);
  const booksFound = (query) => searchEntries(list, query, 15).map(({ book }) => book.label.name);
  expect([booksFound('ferry'), booksFound('boat')]).toEqual([['Quay'], ['Quay']]);
});

test('a search finds the entry of just that name before those that only have it in theirs', () => {
  const entries = [{ title_memo: 'Ray of Frost' }, { title_memo: 'Winter', key: ['frost'] }, { title_memo: 'Frost' }];
  const found = searchEntries(listEntries([{ book: aBook(entries) }]), 'frost', 15);
  expect(found.map(({ entry }) => entry.title_memo)).toEqual(['Frost', 'Winter', 'Ray of Frost']);
});
