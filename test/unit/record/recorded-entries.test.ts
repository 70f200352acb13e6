import { expect, test } from 'vitest';
import { adoptTimers, timersOf } from '../../../shared/record/chat-timers';
import { inferRejection } from '../../../shared/record/infer-rejection';
import { reviveRecords } from '../../../shared/record/maintenance';
import { readRecord } from '../../../shared/record/record';
import { entriesOnlyIn, recursionChain } from '../../../shared/record/recorded-entries';
import { aBook, aHostBook, fired } from '../../support/engine';
import { PlayedChat } from '../../support/played-chat';

test('renaming a book makes none of its entries new, gone or recorded twice', async () => {
  const chat = new PlayedChat(aBook([{ constant: true }]));
  await chat.say('Hello.');
  const before = chat.record;
  chat.book.label = { ...chat.book.label, name: 'Renamed' };

  await chat.continue();

  expect(chat.record.entries).toMatchObject([{ world: 'Renamed' }]);
  expect([...entriesOnlyIn(before, chat.record), ...entriesOnlyIn(chat.record, before)]).toEqual([]);
});

test('two books of one name are told apart, unless a record is too old to know them by more', () => {
  const record = (book) => ({ entries: [{ uid: 0, world: 'Lore', book }] });

  expect(entriesOnlyIn(record('a'), record('b'))).toHaveLength(1);
  expect(entriesOnlyIn(record('a'), record(undefined))).toEqual([]);
  expect(entriesOnlyIn(record(undefined), record('a'))).toEqual([]);
});

test("a cut in a RoleForge book is not blamed for an imported book's entry", () => {
  const entry = aHostBook([{ key: ['ferry'], useProbability: true, probability: 50 }]).get(0);
  const cutIn = (book, limit) => ({ entries: [], detail: { budget: 9000, books: [{ book, limit, cut: 1 }] } });

  expect(inferRejection(entry, [], cutIn('Book', 2048))).toMatchObject({ reason: 'lost-roll' });
  expect(inferRejection(entry, [], cutIn('Native', null))).toMatchObject({ reason: 'over-budget', limit: 9000 });
});

test.each([
  [[null, 7, { uid: 1, world: 'Lore', comment: 'Ferry', strategy: 'normal', stickyCount: 0 }], { timers: 'x' }],
  [[{ uid: 1, world: 'Lore', comment: 'Ferry', strategy: 'normal', cause: { reason: 'key' } }], { timers: [null] }],
  [[{ uid: 1, world: 'Lore', comment: 'Ferry', strategy: 'normal' }], { detail: { books: 3 } }],
])('a damaged record is read as far as it can be (%#)', (entries, notes) => {
  const messages = [
    { name: 'M', mes: '', extra: { activeLorebookEntries: entries, roleforge: { id: 'a', ...notes } } },
  ];

  reviveRecords(messages);

  const record = readRecord(messages[0]);
  expect(timersOf(messages, 'normal')).toEqual([]);
  expect(record.entries.flatMap((entry) => recursionChain(record, entry))).toMatchObject([{ comment: 'Ferry' }]);
  expect(record.detail).toBeUndefined();
});

test('a copied entry is left out even where the original book holds its text twice', async () => {
  const entries = [
    { key: ['ferry'], content: 'Closed.' },
    { key: ['inn'], content: 'Closed.' },
  ];
  const original = aHostBook(entries);
  original.label = { ...original.label, native: true };

  expect(await fired([original, aBook(entries)], 'The ferry.')).toEqual([0]);
});

test('the work on timers grows no faster than their number', () => {
  let reads = 0;
  const timers = () =>
    Array.from({ length: 1000 }, (_, uid) => ({
      uid,
      left: 2,
      kind: 'sticky',
      get book() {
        reads++;
        return 'Lore';
      },
    }));

  expect(adoptTimers(timers(), timers())).toHaveLength(1000);
  expect(reads).toBeLessThan(10_000);
});
