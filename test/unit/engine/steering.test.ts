import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scan } from '../../../shared/engine/scan';
import { recordSteering } from '../../../shared/record/steering';
import { aBook, aHostBook, anInput, fired, somePorts, words } from '../../support/engine';

const steer = (mode, uid, book = 'Book') => ({ book, uid, mode, world: book, comment: `#${uid}` });
const pin = (uid, book?) => steer('pinned', uid, book);
const mute = (uid, book?) => steer('muted', uid, book);
const asNative = (book) => Object.assign(book, { label: { ...book.label, native: true } });

async function recorded(books, steering, changes = {}) {
  const input = anInput(books, 'The ferry.', { steering, ...changes });
  return recordSteering(steering, await scan(input, somePorts()), input.books);
}

describe.each(['sillytavern', 'roleforge'])('under %s rules', (rules) => {
  const obstacles = {
    enabled: fc.boolean(),
    constant: fc.boolean(),
    key: fc.subarray(['ferry', 'dragon']),
    triggers: fc.subarray(['swipe']),
    delay: fc.nat(9),
    delayUntilRecursion: fc.nat(2),
    useProbability: fc.constant(true),
    probability: fc.constantFrom(0, 100),
    group: fc.constantFrom('', 'boats'),
    groupOverride: fc.boolean(),
    insertion_order: fc.nat(3),
    content: fc.constantFrom('The ferry.', '@@dont_activate\nOars.', '@@activate\nSails.'),
  };

  test('whatever the entries say, a pinned one is in and a muted one is out', async () => {
    const books = fc.array(fc.record(obstacles), { minLength: 3, maxLength: 6 });
    const holds = async (entries) => {
      const externalActivations = [{ book: 'Book', uid: 1, reason: 'forced' }];
      const steering = [pin(0), mute(1), pin(2)];
      const uids = await fired(aBook(entries, { rules }), 'The ferry.', { steering, externalActivations });
      expect(uids.filter((uid) => uid < 3).sort()).toEqual([0, 2]);
    };
    await fc.assert(fc.asyncProperty(books, holds), { seed: 7, numRuns: 150 });
  });

  test('a muted entry triggers no other, and leaves its group to the rest', async () => {
    const winner = { key: ['ferry'], content: 'Odo', group: 'boats', groupOverride: true, insertion_order: 900 };
    const book = aBook([winner, { key: ['Odo'] }, { key: ['ferry'], group: 'boats' }], { rules });
    expect(await fired(book, 'The ferry.')).toEqual([0, 1]);
    expect(await fired(book, 'The ferry.', { steering: [mute(0)] })).toEqual([2]);
  });

  test('a pin is first in line for the budget, and starts no timer', async () => {
    const entries = [
      { constant: true, content: words(6), insertion_order: 900 },
      { content: words(5), sticky: 3, cooldown: 3 },
    ];
    const result = await scan(anInput(aBook(entries, { rules }), '', { budget: 8, steering: [pin(1)] }), somePorts());
    expect([result.activations.map(({ entry }) => entry.uid), result.timers]).toEqual([[1], []]);
  });

  test('the record says why a pin was not honoured', async () => {
    const book = aBook([{ content: words(50) }, {}, {}], { rules });
    book.put({ ...book.get(1).entry, enabled: false, rewound: true });
    const steering = [pin(0), pin(1), pin(9), pin(0, 'Shelved'), mute(2)];
    const { muted, unmetPins } = await recorded(book, steering, { budget: 10 });
    expect(muted).toEqual([{ book: 'Book', uid: 2 }]);
    expect(unmetPins.map(({ obstacle }) => obstacle)).toEqual([
      { reason: 'over-budget', budget: 'shared', limit: 10 },
      { reason: 'disabled', rewound: true },
      { reason: 'entry-missing' },
      { reason: 'book-inactive' },
    ]);
  });
});

test('books that are scanned first leave room for a pin in a later one, unless it could never fit', async () => {
  const first = aHostBook([{ constant: true, content: words(6) }]);
  const run = (size) =>
    scan(anInput([first, aBook([{ content: words(size) }])], '', { budget: 10, steering: [pin(0)] }), somePorts());
  const booksIn = ({ activations }) => activations.map(({ candidate }) => candidate.book.label.name);

  expect(booksIn(await run(5))).toEqual(['Book']);
  expect((await run(5)).rejections.get(first.get(0))).toMatchObject({ reason: 'over-budget', limit: 10 });
  expect(booksIn(await run(50))).toEqual(['Imported']);
});

test('a pin injects no text twice, whether it is on the copy or on an original that is switched off', async () => {
  const ferry = { key: ['ferry'], content: 'It sails.' };
  const both = (original) => [asNative(aHostBook([{ ...ferry, ...original }])), aBook([ferry])];
  expect(await fired(both({}), 'The ferry.', { steering: [pin(0)] })).toEqual([0]);
  expect(await fired(both({ enabled: false }), 'The ferry.', { steering: [pin(0, 'Imported')] })).toEqual([0]);
});

test('a chat with no pin or mute adds nothing to the record', async () => {
  expect(await recorded(aBook([{ key: ['ferry'] }]), [])).toEqual({});
});
