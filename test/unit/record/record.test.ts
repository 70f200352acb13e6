import { describe, expect, test } from 'vitest';
import { excerptOf, findQuotation } from '../../../shared/record/excerpt';
import { inferRejection } from '../../../shared/record/infer-rejection';
import { DETAILED_REPLIES, giveSwipeItsOwnId, reviveRecords } from '../../../shared/record/maintenance';
import { readRecord, recordIn } from '../../../shared/record/record';
import { recursionChain } from '../../../shared/record/recorded-entries';
import { aBook } from '../../support/engine';
import { PlayedChat } from '../../support/played-chat';

const harbour = () =>
  new PlayedChat(
    aBook([
      { title_memo: 'Tides', constant: true, content: 'A secret of the tides.' },
      { title_memo: 'Ferry', key: ['ferry'], content: 'Rowed by Odo.' },
      { title_memo: 'Odo', key: ['/rowed.*/i'], content: 'Deaf.' },
    ]),
  );

test("a constant's count comes back from JSON as Infinity, in every swipe", async () => {
  const chat = harbour();
  await chat.say('Hello.');
  await chat.swipe();
  const { messages } = chat.copy();

  reviveRecords(messages);

  const last = messages.at(-1);
  const counts = [last, ...last.swipe_info].map(({ extra }) => extra.activeLorebookEntries[0].stickyCount);
  expect(counts).toEqual([Infinity, Infinity, Infinity]);
});

test('a record holds no entry text, even where a pattern matched some', async () => {
  const chat = harbour();
  expect(await chat.say('The ferry?')).toEqual([0, 1, 2]);
  expect(JSON.stringify(chat.record)).not.toMatch(/secret|by odo|deaf/i);
  expect(recursionChain(chat.record, chat.record.entries[2]).map(({ comment }) => comment)).toEqual(['Ferry', 'Odo']);
});

test('an older reply keeps five fields an entry, in all of its swipes', async () => {
  const chat = harbour();
  await chat.say('Hello.');
  await chat.swipe();
  await chat.presence(Array(DETAILED_REPLIES).fill('More.'));

  const [old, recent] = [chat.messages[2], chat.messages[4]];
  for (const { extra } of [old, ...old.swipe_info]) {
    expect(extra.activeLorebookEntries).toEqual([
      { uid: 0, world: 'Book', comment: 'Tides', strategy: 'constant', stickyCount: Infinity },
    ]);
    expect(extra.roleforge.detail).toBeUndefined();
  }
  expect(readRecord(recent).entries[0].cause).toEqual({ reason: 'constant' });
});

test('a matched message is counted from the reply, past hidden ones', async () => {
  const chat = harbour();
  chat.messages.push(
    { name: 'Wren', mes: 'The ferry?', is_user: true },
    { name: 'Note', mes: 'Aside.', is_system: true },
  );
  await chat.reply();
  expect(chat.record.entries[1].cause.seen).toMatchObject({ origin: { in: 'message', back: 2 }, words: 'ferry' });
});

test('a swipe that came with another gets an id of its own when it is shown', async () => {
  const chat = harbour();
  await chat.say('Hello.');
  const last = chat.messages.at(-1);
  last.swipe_id = last.swipe_info.push(structuredClone(last.swipe_info[0])) - 1;

  giveSwipeItsOwnId(last);

  const [first, second] = last.swipe_info.map(({ extra }) => recordIn(extra).id);
  expect(second).not.toBe(first);
  expect(chat.record.id).toBe(second);
});

test('an excerpt marks the occurrence that matched, as the message spells it', () => {
  const message = { name: 'Wren', mes: 'Bobcats and the witch’s  Cat.' };
  expect(excerptOf(message, { at: 30, words: 'cat' })).toEqual({
    distance: 0,
    before: 'Bobcats and the witch’s ',
    words: 'Cat',
    after: '.',
  });
  expect(excerptOf(message, { at: 0, words: "witch's cat" }).words).toBe('witch’s Cat');
  expect(excerptOf(message, { at: 0, words: 'dog' })).toBeUndefined();
});

test('a rejection that a record does not list is inferred from its activations', async () => {
  const book = aBook([
    { constant: true, group: 'sky', insertion_order: 200 },
    { constant: true, group: 'sea, sky' },
  ]);
  const chat = new PlayedChat(book);
  await chat.say('Hello.');
  expect(inferRejection(book.get(1), [book.get(0)], chat.record)).toEqual({
    reason: 'lost-group',
    group: 'sky',
    by: 'order',
    winner: { book: 'Book', uid: 0 },
  });
});

test('an older reply still says which of its entries did not reach the model', async () => {
  const chat = Object.assign(harbour(), { unplaced: 'slot-off' });
  await chat.presence(Array(DETAILED_REPLIES + 1).fill('More.'));
  const { detail, entries } = readRecord(chat.copy().messages[2]);
  expect([detail, entries[0].unplaced]).toEqual([undefined, 'slot-off']);
});

test('an entry reached a continued reply if it was in any of its requests', async () => {
  const chat = Object.assign(harbour(), { unplaced: 'note-off' });
  await chat.say('Hello.');
  const marks = [];
  for (const unplaced of ['note-off', undefined, 'note-off']) {
    await Object.assign(chat, { unplaced }).continue();
    marks.push(chat.record.entries[0].unplaced);
  }
  expect(marks).toEqual(['note-off', undefined, undefined]);
});

describe.each([
  ['a record', (entry) => entry],
  ['a record of the first release', ({ seenIn: _, ...entry }) => entry],
])('the matched words of %s', (_, asStored) => {
  /** Messages 1 and 3 name the ferry, and the last reply's key was found in message 3. */
  async function quotedAfter(change) {
    const chat = new PlayedChat(aBook([{ key: ['ferry'], depth: 9 }]));
    for (const text of ['Once there was a ferry.', 'The ferry?', 'Well?']) await chat.say(text);
    const { messages, record } = chat;
    change(messages);
    return findQuotation(asStored(record.entries[0]), { record, messages, replyAt: messages.length - 1 })?.message.mes;
  }

  test.each([
    ['a later message is deleted', (messages) => messages.splice(4, 1)],
    ['two later ones are', (messages) => messages.splice(4, 2)],
    ['an earlier one is', (messages) => messages.splice(2, 1)],
    ['one is inserted', (messages) => messages.splice(4, 0, { name: 'Odo', mes: 'Hm.' })],
    ['one is hidden', (messages) => Object.assign(messages[4], { is_system: true })],
  ])('are found after %s', async (_, change) => {
    expect(await quotedAfter(change)).toBe('The ferry?');
  });

  test.each([
    ['edited', (messages) => Object.assign(messages[3], { mes: 'The barge?' })],
    ['deleted', (messages) => messages.splice(3, 1)],
  ])('are not taken from another message once theirs is %s', async (_, change) => {
    expect(await quotedAfter(change)).toBeUndefined();
  });
});
