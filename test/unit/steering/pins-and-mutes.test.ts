import { signal } from '@preact/signals';
import { expect, onTestFinished, test, vi } from 'vitest';
import { adviceOn, unmetPinAdvice, unplacedAdvice } from '../../../client-extension/features/record/advice/advice';
import { applyFix } from '../../../client-extension/features/record/advice/apply-fix';
import { explainAbsence } from '../../../client-extension/features/record/advice/explain-absence';
import {
  followEdit,
  followMissedChanges,
  followRename,
} from '../../../client-extension/features/steering/follow-native-books';
import { followReplacedBooks } from '../../../client-extension/features/steering/follow-replaced-books';
import { steerByCommand } from '../../../client-extension/features/steering/steer-command';
import { chatSteering } from '../../../client-extension/generation/plan/chat-steering';
import { keyMatching, loadWordList } from '../../../client-extension/generation/plan/key-matching';
import { readRecord } from '../../../shared/record/record';
import { aLibraryBook, textsIn, withCampaign } from '../generation/campaign-host';
import { FakeHost } from '../generation/fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));
vi.mock('../../../client-extension/host/lore/files/world-info-files', () => ({
  worldInfoNames: async () => [...FakeHost.modules.worldInfo.worldInfoCache.keys()],
}));
vi.mock('../../../client-extension/host/lore/book-scopes', () => ({
  bookScopes: () => [...FakeHost.modules.worldInfo.worldInfoCache.keys()].map((book) => ({ book, inOpenChat: true })),
}));
vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));

const aHost = (entries = [{ key: ['ferry'] }, { title_memo: 'Bell', key: ['bell'] }]) =>
  Object.assign(new FakeHost(entries), {
    chatId: crypto.randomUUID(),
    groups: [],
    getCharacterCardFields: () => ({}),
    saveMetadata: async () => {},
  });
const run = (host, mode, uid, named = {}) => steerByCommand(host, mode, { book: 'Harbour', uid: `${uid}`, ...named });
const detail = (host) => readRecord(host.chat.at(-1)).detail;

test("with the engine off, SillyTavern's scan is taken over only while the chat has a pin or a mute", async () => {
  const host = aHost().start({ ourEngine: false });
  await run(host, 'pinned', 1, { book: 'harbour' });
  await run(host, 'muted', 0, { book: 'native:Harbour' });
  expect(await host.say('The ferry.')).toEqual([1]);
  expect(await host.quietly()).toEqual([1]);
  expect(host.recorded).toMatchObject([{ uid: 1, cause: { reason: 'pinned' } }]);

  await run(host, 'pinned', 1, { off: 'true' });
  await run(host, 'muted', 0, { off: 'true' });
  expect(await host.say('The ferry.')).toEqual([0]);
  expect(detail(host).engine).toBe('sillytavern');
});

test('a mute replaces a pin, is not ended by unpinning, and holds against /rf-force', async () => {
  const host = aHost().start();
  await run(host, 'pinned', 1);
  await run(host, 'muted', 1);
  await run(host, 'pinned', 1, { off: 'true' });
  expect(await host.generation.force('bell')).toBe(0);
  expect(await host.say('A bell.')).toEqual([]);
});

test("a library book's entry is pinned by the book's name, and a copy by way of its original", async () => {
  const book = aLibraryBook('Quay', [{ content: 'Nets.' }, { key: ['ferry'], content: '#0' }]);
  const host = await withCampaign(aHost(), [book]);
  await run(host, 'pinned', 0, { book: 'Quay' });
  await run(host, 'muted', 1, { book: 'Quay' });
  await host.say('The ferry.');
  expect(textsIn(host)).toEqual(['Nets.']);
});

test.each([
  [{ book: '' }, 'Say which book'],
  [{ book: 'Nowhere' }, 'No book named “Nowhere” is active'],
  [{ uid: '' }, 'a whole number'],
  [{ uid: '7' }, 'no entry with the uid 7'],
  [{ off: 'maybe' }, 'off takes true or false'],
])('the command refuses %o, and stores nothing', async (named, message) => {
  const host = aHost().start();
  await expect(run(host, 'pinned', 0, named)).rejects.toThrow(message);
  expect(host.chatMetadata).toEqual({});
});

test('a pin whose book is gone is recorded, is reported once, and can be ended', async () => {
  const host = aHost().start();
  const warning = vi.spyOn(toastr, 'warning');
  await run(host, 'pinned', 1);
  await followRename('Harbour', 'Shelved');
  await host.say('Hello.');
  await host.say('Hello again.');
  expect(detail(host).unmetPins).toMatchObject([{ comment: 'Bell', obstacle: { reason: 'book-inactive' } }]);
  expect(warning).toHaveBeenCalledOnce();

  await run(host, 'pinned', 1, { book: 'Shelved', off: 'true' });
  expect(chatSteering()).toEqual([]);
});

test('a pinned entry that has no place in the prompt is reported', async () => {
  const host = aHost([{ title_memo: 'Blank', content: '' }]).start();
  const warning = vi.spyOn(toastr, 'warning');
  await run(host, 'pinned', 0);
  await host.say('Hello.');
  expect(host.recorded).toMatchObject([{ unplaced: 'empty' }]);
  expect(warning.mock.calls[0][0]).toContain('“Blank” is pinned, but');
});

test("a deleted entry's mute does not pass to the next entry with its uid", async () => {
  const host = aHost().start();
  vi.stubGlobal('toastr', { info() {} });
  await run(host, 'muted', 0);
  await run(host, 'muted', 1);
  FakeHost.modules.worldInfo.worldInfoCache.set('Harbour', { entries: { 1: { uid: 1 } } });
  await followEdit('Harbour');
  expect(chatSteering().map(({ uid }) => uid)).toEqual([1]);
});

const BELL = { uid: 1, comment: 'Bell', key: ['bell'], content: 'It is cracked.' };
const GULLS = { uid: 1, comment: 'Gulls', key: ['gulls'], content: 'They steal.' };

function setFiles(entryByBook) {
  const { worldInfoCache } = FakeHost.modules.worldInfo;
  worldInfoCache.clear();
  for (const [name, entry] of Object.entries(entryByBook))
    worldInfoCache.set(name, { entries: { [entry.uid]: entry } });
  onTestFinished(() => worldInfoCache.clear());
}

async function pinTheBell() {
  const host = aHost().start();
  vi.stubGlobal('toastr', { info() {} });
  setFiles({ Harbour: BELL });
  await run(host, 'pinned', 1);
}

test.each([
  ['ends if its uid went to another entry', { Harbour: GULLS }, []],
  ['stays if its title and text were edited', { Harbour: { ...GULLS, key: ['bell'] } }, ['Harbour']],
  ['follows its renamed book', { Coast: GULLS, Port: BELL }, ['Port']],
  ['follows neither of two books that could be its own', { Coast: BELL, Port: BELL }, ['Harbour']],
  ['waits for a book that is gone', { Coast: GULLS }, ['Harbour']],
])('as its chat opens, a pin %s', async (_, files, books) => {
  await pinTheBell();
  setFiles(files);
  await followMissedChanges();
  expect(chatSteering().map(({ book }) => book)).toEqual(books);
});

test('a pin stays with an entry that was wholly rewritten while its chat was open', async () => {
  await pinTheBell();
  setFiles({ Harbour: GULLS });
  await followEdit('Harbour');
  await followMissedChanges();
  expect(chatSteering()).toHaveLength(1);
});

test('a pin moves to the library book that replaces its file, and back', async () => {
  await pinTheBell();
  const before = chatSteering();
  const entries = [GULLS, BELL].map(({ comment, key }, at) => ({
    uid: 7 + at,
    title_memo: comment,
    key,
    content: 'New.',
  }));
  const follow = (replaces) =>
    followReplacedBooks({
      activeBooks: signal([{ uuid: 'copy', replaces }]),
      open: async () => signal({ uuid: 'copy', name: 'Copy', entries }),
    });
  await follow(['Harbour']);
  await follow(['Harbour']);
  expect(chatSteering()).toMatchObject([{ book: 'copy', uid: 8, mode: 'pinned' }]);
  await follow([]);
  expect(chatSteering()).toEqual(before);
});

test('a book that fails to load ends no pin', async () => {
  await pinTheBell();
  FakeHost.modules.worldInfo.worldInfoCache.set('Harbour', undefined);
  FakeHost.modules.worldInfo.loadWorldInfo = async () => null;
  await followEdit('Harbour');
  await followMissedChanges();
  expect(chatSteering()).toHaveLength(1);
});

test('the advice on a pin whose book is inactive ends it, and can be undone', async () => {
  const host = aHost().start();
  await run(host, 'pinned', 1);
  await followRename('Harbour', 'Shelved');
  const before = chatSteering();
  await host.say('Hello.');
  const { undo } = await applyFix(host, unmetPinAdvice(detail(host).unmetPins[0], {}).fix);
  expect(chatSteering()).toEqual([]);
  await undo();
  expect(chatSteering()).toEqual(before);
});

test('advice that only the user can follow opens the entry, or the panel that it names', async () => {
  const host = aHost([{ content: '' }]).start();
  const books = await host.generation.activeBooks();
  const entry = books[0].book.get(0);
  const on = (obstacle) => adviceOn(obstacle, entry, { books }).fix.to;
  expect(on({ reason: 'disabled', rewound: true })).toBe(entry);
  expect(on({ reason: 'twin', book: 'Quay' })).toBe('worldInfo');
  expect(unplacedAdvice('empty', undefined, entry).fix.to).toBe(entry);
  expect(unplacedAdvice('regex', undefined, entry).fix.to).toBe('extensions');
});

test('a reply is explained by the mutes of its time', async () => {
  const host = aHost().start();
  await run(host, 'muted', 0);
  await host.say('The ferry.');
  await run(host, 'muted', 0, { off: 'true' });
  await run(host, 'muted', 1);
  const books = await host.generation.activeBooks();
  const context = { record: readRecord(host.chat.at(-1)), messages: host.chat, replyAt: 2, books };
  const explain = (uid) => explainAbsence(books[0].book.get(uid), context, host.generation);

  expect(await explain(0)).toMatchObject({ caveat: 'It has been unmuted since this reply.' });
  expect((await explain(0)).obstacles.map(({ why }) => why)).toEqual(['It is muted in this chat.']);
  expect(await explain(1)).toMatchObject({
    obstacles: [{ why: 'None of its keys is in the scanned text.' }],
    caveat: 'It has been muted since this reply.',
  });
});

/** Applies the first piece of advice on why this entry was not in the last reply. */
async function applyAdvice(host, uid) {
  const books = await host.generation.activeBooks();
  const context = { record: readRecord(host.chat.at(-1)), messages: host.chat, replyAt: host.chat.length - 1, books };
  const { obstacles } = await explainAbsence(books[0].book.get(uid), context, host.generation);
  return applyFix(host, obstacles[0].fix);
}

test('the advice on a mute unmutes the entry, and can be undone', async () => {
  const host = aHost().start();
  await run(host, 'muted', 0);
  await host.say('The ferry.');
  const { undo } = await applyAdvice(host, 0);
  expect(await host.say('The ferry.')).toEqual([0]);
  await undo();
  expect(await host.say('The ferry.')).toEqual([]);
});

test('the advice on an everyday word matches its book exactly, and can be undone', async () => {
  const host = aHost([{ key: ['Hope'] }]).start();
  keyMatching().value = { forgiving: true, except: [] };
  onTestFinished(() => void Object.assign(keyMatching(), { value: { forgiving: false, except: [] } }));
  await loadWordList();
  expect(await host.say('I hope so.')).toEqual([]);
  const { undo } = await applyAdvice(host, 0);
  expect(await host.say('I hope so.')).toEqual([0]);
  await undo();
  expect(await host.say('I hope so.')).toEqual([]);
});
