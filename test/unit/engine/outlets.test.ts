import { expect, test } from 'vitest';
import { scan } from '../../../shared/engine/scan';
import { aBook, aHostBook, anInput, somePorts } from '../../support/engine';

const outlet = (outletName, content, fields = {}) => ({
  constant: true,
  insertion_position: 'Outlet',
  outletName,
  content,
  ...fields,
});

/** SillyTavern expands an outlet to what an earlier prompt left in it. */
const expandMacros = (text) => text.replaceAll('{{user}}', 'Wren').replace(/\{\{outlet::.*?\}\}/g, 'STALE');

async function textsOf(books, changes = {}) {
  const { activations } = await scan(anInput(books, 'The ferry.', changes), somePorts({ expandMacros }));
  return activations.map(({ text }) => text);
}

test.each(['{{outlet::tide}}', '{{OUTLET:: tide }}', '{{ outlet tide }}'])(
  '%s in an entry is the outlet of this scan, even one that recursion fills later',
  async (macro) => {
    const book = aBook([
      outlet('harbour', `{{user}} sees the moon: ${macro}.`),
      outlet('tide', 'high', { constant: false, key: ['moon'] }),
    ]);
    expect(await textsOf(book)).toEqual(['Wren sees the moon: high.', 'high']);
  },
);

test('an entry at any position takes an outlet, as it will be joined, from books of both kinds', async () => {
  const ours = aBook([
    { constant: true, content: '[{{outlet::Wren}}] [{{outlet::{{user}}}}] [{{outlet::constructor}}]' },
    outlet('Wren', 'b', { insertion_order: 2 }),
    outlet('Wren', 'a', { insertion_order: 1 }),
  ]);
  const imported = aHostBook([
    outlet('Wren', 'y', { insertion_order: 8 }),
    outlet('Wren', 'z', { insertion_order: 9 }),
  ]);
  expect(await textsOf([ours, imported])).toContain('[z\ny\na\nb] [z\ny\na\nb] []');
});

test("under SillyTavern's rules the macro is left to SillyTavern", async () => {
  const book = aHostBook([outlet('harbour', '[{{outlet::tide}}]'), outlet('tide', 'high')]);
  expect(await textsOf(book)).toEqual(['[STALE]', 'high']);
});

test('an outlet is empty where it would contain itself', async () => {
  const book = aBook([outlet('a', 'a({{outlet::b}}{{outlet::a}})'), outlet('b', 'b({{outlet::a}})')]);
  expect(await textsOf(book)).toEqual(['a(b())', 'b(a())']);
});

test("an outlet's name triggers nothing, and an entry that the budget cut is not in the outlet", async () => {
  const book = aBook([
    { constant: true, content: '[{{outlet::tide}}]', insertion_order: 200 },
    { key: ['tide'] },
    outlet('tide', 'far too long to fit'),
  ]);
  expect(await textsOf(book, { budget: 3 })).toEqual(['[]']);
});

test('an outlet that is the argument of a macro, or is never closed, reaches SillyTavern as written', async () => {
  const book = aBook([{ constant: true, content: '{{setvar::a::{{outlet::tide}}}} {{outlet::tide' }]);
  expect(await textsOf(book)).toEqual(['{{setvar::a::STALE}} {{outlet::tide']);
});

test('outlets that double at every level stay bounded', async () => {
  const levels = Array.from({ length: 60 }, (_, n) =>
    outlet(`${n}`, `${'wave '.repeat(20)}{{outlet::${n + 1}}}{{outlet::${n + 1}}}`),
  );
  const texts = await textsOf(aBook(levels));
  expect(texts).toHaveLength(60);
  expect(texts.join('').length).toBeLessThan(1_100_000);
});
