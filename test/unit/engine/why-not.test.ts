import { expect, test } from 'vitest';
import { tryEntry } from '../../../shared/engine/explain/try-entry';
import { whyNot } from '../../../shared/engine/explain/why-not';
import { scan } from '../../../shared/engine/scan';
import { aBook, aHostBook, anInput, somePorts } from '../../support/engine';

/** Why the book's first entry stayed out of a scan. */
async function explain(book, messages, changes) {
  const prepared = { input: anInput(book, messages, changes), ports: somePorts() };
  const injected = (await scan(prepared.input, prepared.ports)).activations.map(({ candidate }) => candidate);
  expect(injected).not.toContain(book.get(0));
  return whyNot(book.get(0), injected, prepared);
}

const mentionsFerry = { constant: true, content: 'the ferry' };

test.each([
  ['disabled', aBook([{ key: ['ferry'], enabled: false }])],
  ['no-keys', aBook([{}])],
  ['wrong-trigger', aBook([{ key: ['inn'], triggers: ['swipe'] }])],
  ['wrong-character', aBook([{ key: ['inn'], characterFilter: { names: ['Marlow'], tags: [], isExclude: true } }])],
  ['delayed', aBook([{ key: ['inn'], delay: 3 }])],
  ['decorator', aBook([{ key: ['inn'], content: '@@dont_activate\nText' }])],
  ['filter', aBook([{ key: ['inn'], selective: true, optional_filter: ['night'] }])],
  ['awaits-recursion', aBook([{ key: ['inn'], delayUntilRecursion: 1 }])],
  ['excluded-from-recursion', aBook([{ key: ['ferry'], excludeRecursion: true }, mentionsFerry])],
  ['no-key-found', aBook([{ key: ['mill'], excludeRecursion: true }, mentionsFerry])],
])('the rule “%s” is named', async (reason, book) => {
  expect((await explain(book, 'At the inn.')).obstacles[0]).toMatchObject({ reason });
});

test("a key in another entry's text is attributed to recursion where that is off", async () => {
  const why = await explain(aHostBook([{ key: ['ferry'] }, mentionsFerry]), 'Hm.', { settings: { recursive: false } });
  expect(why.obstacles).toEqual([{ reason: 'recursion-off' }]);
});

test.each([
  [{ near: 'too-far', key: 'inn', messagesAgo: 3, depth: 2 }, [{ key: ['mill', 'inn'] }], ['mill', 'inn', 'a', 'b']],
  [{ near: 'case', key: 'Inn' }, [{ key: ['Inn'], caseSensitive: true }], ['the inn']],
  [{ near: 'inside-word', key: 'inn' }, [{ key: ['inn'] }], ['the innkeeper']],
  [{ near: 'source', key: 'winter', source: 'scenario' }, [{ key: ['winter'] }], ['Hm.']],
  [{ near: 'entry', entry: { uid: 1 } }, [{ key: ['ferry'] }, { ...mentionsFerry, preventRecursion: true }], ['Hm.']],
])('a key that was nearly found is pointed out: %j', async (nearKey, entries, messages) => {
  const readSource = (source) => (source === 'scenario' ? 'winter' : '');
  expect((await explain(aHostBook(entries), messages, { readSource })).obstacles).toMatchObject([nearKey]);
});

test('trying an entry on a text leaves out what depends on a chat', async () => {
  const book = aBook([{ key: ['inn'], delay: 9, triggers: ['swipe'] }]);
  const attempt = (text) =>
    tryEntry(book.label, book.get(0).entry, text, { input: anInput([], 'inn'), ports: somePorts() });
  expect(await attempt('To the Inn.')).toMatchObject({ active: true, cause: { key: 'inn' } });
  expect(await attempt('Elsewhere.')).toEqual({ active: false, rejection: { reason: 'no-key-found' } });
});
