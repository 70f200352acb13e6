import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { whyNot } from '../../../shared/engine/explain/why-not';
import { depthsByOrder } from '../../../shared/engine/placement';
import { scan } from '../../../shared/engine/scan';
import { newEntry } from '../../../shared/lore/entry';
import { aBook, aHostBook, anInput, fired, somePorts, words } from '../../support/engine';
import { PlayedChat } from '../../support/played-chat';

describe.each(['sillytavern', 'roleforge'])('under %s rules', (rules) => {
  describe('a group cooldown', () => {
    // Two replies long in either unit.
    const groupCooldown = rules === 'roleforge' ? 2 : 5;
    const weather = (rain = {}) =>
      new PlayedChat(
        aBook(
          [
            { key: ['rain'], group: 'weather', ...rain },
            { key: ['fog'], group: 'weather', groupCooldown },
            { key: ['fog'] },
          ],
          { rules, scan_depth: 1 },
        ),
      );
    const play = async (chat, ...texts) => {
      const uids = [];
      for (const text of texts) uids.push((await chat.say(text)).sort());
      return uids;
    };

    test('keeps every member out, whichever of them sets it, and no other entry', async () => {
      expect(await play(weather(), 'rain', 'fog', 'rain', 'fog')).toEqual([[0], [2], [], [1, 2]]);
    });

    test('lets a sticky member stay, and counts from its last reply', async () => {
      const chat = weather({ sticky: rules === 'roleforge' ? 1 : 3 });
      expect(await play(chat, 'rain', 'fog', 'fog', 'fog', 'fog')).toEqual([[0], [0, 2], [2], [2], [1, 2]]);
    });

    test('does not hold for a swipe, and goes with the reply that started it', async () => {
      const chat = weather();
      await chat.say('rain');
      expect(await chat.swipe()).toEqual([0]);
      await chat.say('calm');
      expect(await chat.copy().say('rain')).toEqual([]);
      chat.messages.splice(2, 1);
      expect(await chat.say('rain')).toEqual([0]);
    });

    test('is named in the record, and ends when the setting is cleared', async () => {
      const chat = weather();
      await play(chat, 'rain', 'rain');
      expect(chat.record.detail.misses).toMatchObject([{ obstacle: { reason: 'group-cooling', group: 'weather' } }]);
      chat.book.put(newEntry(1, { group: 'weather' }));
      expect(await chat.say('rain')).toEqual([0]);
    });
  });

  describe('an entry that lists what it may trigger', () => {
    const harbour = (wakes, ...more) =>
      aBook([{ key: ['harbour'], content: 'ferry and inn', wakes }, { key: ['ferry'] }, { key: ['inn'] }, ...more], {
        rules,
      });

    test.each([
      [null, [0, 1, 2]],
      [[2], [0, 2]],
      [[], [0]],
    ])('with %j lets in %j', async (wakes, uids) => {
      expect(await fired(harbour(wakes), 'harbour')).toEqual(uids);
    });

    test('does not hide an entry from the chat or from other entries, nor trigger one without its key', async () => {
      expect(await fired(harbour([]), 'harbour ferry')).toEqual([0, 1]);
      expect(await fired(harbour([], { key: ['harbour'], content: 'inn' }), 'harbour')).toEqual([0, 3, 2]);
      expect(await fired(harbour([3], { key: ['tower'] }), 'harbour')).toEqual([0]);
    });

    test('does not trigger the entry that has a listed uid in another book', async () => {
      const other = aBook([{}, { key: ['inn'] }], { rules }, 'Other');
      expect(await fired([harbour([1]), other], 'harbour')).toEqual([0, 1]);
    });

    test('is named by "Why not?"', async () => {
      const book = harbour([2]);
      const prepared = { input: anInput(book, 'harbour'), ports: somePorts() };
      const { obstacles } = await whyNot(book.get(1), [book.get(0), book.get(2)], prepared);
      expect(obstacles).toMatchObject([{ near: 'entry', entry: { uid: 0 }, blockedBy: 'wakes' }]);
    });
  });

  describe('constants first', () => {
    const entries = [
      { constant: true, insertion_order: 1, content: words(60) },
      { key: ['ferry'], insertion_order: 9, content: words(61) },
    ];

    test('keeps a constant of low order in a short budget, and tells the entry that lost', async () => {
      expect(await fired(aBook(entries, { rules }), 'ferry', { budget: 100 })).toEqual([1]);
      const book = aBook(entries, { rules, constants_first: true });
      const { activations, rejections } = await scan(anInput(book, 'ferry', { budget: 100 }), somePorts());
      expect(activations.map(({ entry }) => entry.uid)).toEqual([0]);
      expect(rejections.get(book.get(1))).toMatchObject({ reason: 'over-budget', constantsOf: 'Book' });
    });

    test('changes nothing while everything fits', async () => {
      const entry = fc.record({
        constant: fc.boolean(),
        key: fc.subarray(['ferry']),
        group: fc.constantFrom('', 'boats'),
        insertion_order: fc.nat(2),
      });
      const holds = async (some) => {
        expect(await fired(aBook(some, { rules, constants_first: true }), 'ferry')).toEqual(
          await fired(aBook(some, { rules }), 'ferry'),
        );
      };
      await fc.assert(fc.asyncProperty(fc.array(entry, { maxLength: 6 }), holds), { seed: 1, numRuns: 60 });
    });
  });
});

test('constants that are kept first have room even though their books are scanned last', async () => {
  const imported = aHostBook([{ enabled: false }, { key: ['ferry'], content: words(61) }]);
  const ours = (constant) => aBook([{ constant: true, content: words(60), ...constant }], { constants_first: true });
  expect(await fired([imported, ours({})], 'ferry', { budget: 100 })).toEqual([0]);
  expect(await fired([imported, ours({ triggers: ['swipe'] })], 'ferry', { budget: 100 })).toEqual([1]);
});

test('order before role applies at the depths where such a book has an entry and the roles differ', async () => {
  const at = (...positions) => positions.map((insertion_position) => ({ constant: true, insertion_position }));
  const books = [
    aBook(at('@D:1 user', '@D:2 user', '@D:2 user', 'Outlet'), { order_before_role: true }),
    aHostBook(at('@D:1 system', '@D:3 user', '@D:3 system')),
  ];
  expect([...depthsByOrder((await scan(anInput(books, ''), somePorts())).activations)]).toEqual([1]);
});
