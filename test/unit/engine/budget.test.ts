import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { aBook, aHostBook, fired, somePorts } from '../../support/engine';

const sized = (...sizes) =>
  sizes.map((words, at) => ({ constant: true, content: 'word '.repeat(words), insertion_order: -at }));

test("SillyTavern's budget ends at the first overflow, while RoleForge's lets smaller entries in after it", async () => {
  expect(await fired(aHostBook(sized(60, 60, 10)), '', { budget: 100 })).toEqual([0]);
  expect(await fired(aBook(sized(60, 60, 10)), '', { budget: 100 })).toEqual([0, 2]);
});

test('books made here take what the imported ones leave, each within its own budget', async () => {
  const books = [
    aHostBook(sized(50)),
    aBook(sized(40, 20, 5), { token_budget: 30 }),
    aBook(sized(30, 25), {}, 'Other'),
  ];
  const [imported, ...ours] = await fired(books, '', { budget: 100 });
  expect(imported).toBe(0);
  expect(ours).toEqual([0, 1]);
});

test('an entry that ignores the budget enters after it has ended', async () => {
  const entries = [...sized(200), { constant: true, ignoreBudget: true, insertion_order: -9 }];
  expect(await fired(aHostBook(entries), '', { budget: 100 })).toEqual([1]);
  expect(await fired(aBook(entries), '', { budget: 100 })).toEqual([1]);
});

test('nothing is counted where the sizes of the texts settle it', async () => {
  const countTokens = vi.fn();
  expect(
    await fired([aHostBook(sized(50, 50)), aBook(sized(50, 50))], '', { budget: 2000 }, { countTokens }),
  ).toHaveLength(4);
  expect(countTokens).not.toHaveBeenCalled();
});

test('the overflow among a thousand entries is found with a handful of counts', async () => {
  const countTokens = vi.fn(somePorts().countTokens);
  expect(await fired(aHostBook(sized(...Array(1000).fill(10))), '', { budget: 5005 }, { countTokens })).toHaveLength(
    500,
  );
  expect(countTokens.mock.calls.length).toBeLessThan(7);
});

test('no probability is rolled and no macro is run for an entry that lies past the overflow', async () => {
  const [random, expandMacros] = [vi.fn(() => 0), vi.fn((text) => text)];
  const late = { constant: true, insertion_order: -9, useProbability: true, probability: 50, content: '{{incvar::n}}' };
  await fired(aHostBook([...sized(200), late]), '', { budget: 100 }, { random, expandMacros });
  expect(random).not.toHaveBeenCalled();
  expect(expandMacros).not.toHaveBeenCalled();
});

test("SillyTavern's budget cuts where counting after every entry would", async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 120 }), { minLength: 1, maxLength: 40 });
  const property = fc.asyncProperty(sizes, fc.integer({ min: 1, max: 1500 }), async (words, budget) => {
    const fitting = words.filter((_, at) => words.slice(0, at + 1).reduce((a, b) => a + b) < budget);
    expect(await fired(aHostBook(sized(...words)), '', { budget })).toHaveLength(fitting.length);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test('a full budget does not count a thousand more hits one by one, and a smaller entry still enters', async () => {
  const big = Array.from({ length: 1000 }, (_, at) => ({
    constant: true,
    content: `${at + 1000} ${'word '.repeat(9)}`,
  }));
  const book = aBook([...big, { constant: true, content: 'A small one.', insertion_order: 1 }], { token_budget: 108 });
  let counts = 0;
  const countTokens = (text) => {
    counts++;
    return somePorts().countTokens(text);
  };

  expect(await fired(book, 'Hello.', {}, { countTokens })).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1000]);
  expect(counts).toBeLessThan(60);
});
