import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newEntry } from '../../../shared/lore/entry';
import { aBook, aHostBook } from '../../support/engine';
import { PlayedChat } from '../../support/played-chat';

const ferry = (timers) => [{ key: ['ferry'], ...timers }];
const ours = (timers) => new PlayedChat(aBook(ferry(timers), { scan_depth: 1 }));
const hosts = (timers) => new PlayedChat(aHostBook(ferry(timers)));

test("sticky 2 stays for two more replies under RoleForge's rules, and counts down", async () => {
  const chat = ours({ sticky: 2 });
  const counts = [];
  for (const text of ['ferry', 'a', 'b', 'c']) {
    await chat.say(text);
    counts.push(chat.record.entries[0]?.stickyCount);
  }
  expect(counts).toEqual([2, 1, 0, undefined]);
});

test("under SillyTavern's rules, timers count messages", async () => {
  expect(await hosts({ sticky: 4 }).presence(['ferry', 'a', 'b'])).toEqual([true, true, false]);
  expect(await hosts({ cooldown: 3 }).presence(['ferry', 'ferry', 'ferry'])).toEqual([true, false, true]);
});

test('a cooldown of replies follows the sticky period, and a delay holds the first replies', async () => {
  const always = Array(6).fill('ferry');
  expect(await ours({ cooldown: 2 }).presence(always)).toEqual([true, false, false, true, false, false]);
  expect(await ours({ sticky: 1, cooldown: 2 }).presence(always)).toEqual([true, true, false, false, true, true]);
  expect(await ours({ delay: 2 }).presence(always.slice(3))).toEqual([false, false, true]);
});

test("a delay does not count a group's greetings, but does count what a member was made to say", async () => {
  const firstReplyAfter = (extra) => {
    const chat = ours({ delay: 1 });
    chat.messages.push({ name: 'Tamsin', mes: 'Well met.', extra });
    return chat.presence(['ferry']);
  };
  expect(await firstReplyAfter({ gen_id: 7 })).toEqual([false]);
  expect(await firstReplyAfter({ gen_id: 7, api: 'manual' })).toEqual([true]);
});

test('swipes and continues use up no time, and a continue merges into its record', async () => {
  const chat = ours({ sticky: 1, cooldown: 5 });
  await chat.say('ferry');
  await chat.swipe();
  const { id } = chat.record;
  await chat.continue();
  await chat.continue();
  expect(chat.record).toMatchObject({ id, entries: [{ uid: 0, stickyCount: 1 }] });
  expect(await chat.presence(['a', 'b'])).toEqual([true, false]);
});

test('deleting a reply, even far back, deletes the timers that it started', async () => {
  const chat = ours({ sticky: 9 });
  await chat.presence(['ferry', 'a', 'b']);
  chat.messages.splice(2, 1);
  expect(await chat.presence(['c'])).toEqual([false]);
});

test.each([
  ['RoleForge', ours],
  ['SillyTavern', hosts],
])("under %s's rules, a timer outlasts hiding, an edit of its message or its entry, and a reload", async (_, make) => {
  const chat = make({ sticky: 9 });
  await chat.presence(['a', 'b', 'ferry']);
  chat.messages.at(-2).mes = 'nothing';
  for (const message of chat.messages) message.is_system = true;
  chat.book.put(newEntry(0, { key: ['boat'], sticky: 9, content: 'Edited.' }));
  expect(await chat.copy().presence(['c'])).toEqual([true]);
});

test('a timer survives the trimming of the record that started it', async () => {
  const presence = await ours({ sticky: 30 }).presence(['ferry', ...Array(31).fill('a')]);
  expect(presence.lastIndexOf(true)).toBe(30);
});

test.each([
  ['RoleForge', aBook],
  ['SillyTavern', aHostBook],
])("under %s's rules, a chat that wandered at its end fires as one that went straight there", async (_, makeBook) => {
  const word = fc.constantFrom('ferry', 'mill', 'bell', 'nothing');
  const timer = fc.nat(4);
  const entry = fc.record({ key: fc.tuple(word), content: word, sticky: timer, cooldown: timer, delay: fc.nat(2) });
  const detour = fc.tuple(fc.constantFrom('swipe', 'regenerate', 'continue', 'ahead', 'reload'), word);
  const exchange = fc.record({ said: word, answer: word, detours: fc.array(detour, { maxLength: 4 }) });

  const property = fc.asyncProperty(
    fc.array(entry, { minLength: 1, maxLength: 4 }),
    fc.array(exchange),
    async (entries, exchanges) => {
      const straight = new PlayedChat(makeBook(entries));
      let wandering = new PlayedChat(makeBook(entries));
      for (const { said, answer, detours } of exchanges) {
        await wandering.say(said, 'first try');
        for (const [action, text] of detours) {
          if (action === 'reload') wandering = wandering.copy();
          else if (action === 'ahead') await wandering.say(text).then(() => wandering.messages.splice(-2));
          else await wandering[action](text);
        }
        expect(await wandering.swipe(answer)).toEqual(await straight.say(said, answer));
      }
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 150 });
});
