import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BookSnapshots } from '../../../client-extension/host/lore/book-snapshots';

const asHostLoads = (entries) => Object.values(entries).map(({ uid, ...rest }) => ({ uid, world: 'Harbour', ...rest }));

test('only a changed entry is copied again, also when it was changed in place and another was deleted', () => {
  const snapshots = new BookSnapshots();
  const entries = { 0: { uid: 0 }, 1: { uid: 1, key: ['ferry'] }, 2: { uid: 2, key: ['tide'] } };
  const [, ferry, tide] = snapshots.entriesOf('Harbour', entries);
  delete entries[0];
  entries[1].key.push('boat');

  const next = snapshots.entriesOf('Harbour', entries);
  expect(next).toEqual(asHostLoads(entries));
  expect(next[1]).toBe(tide);
  expect(ferry.key).toEqual(['ferry']);
});

test('whatever a book held before, its entries are those that SillyTavern would load, in the same order of fields', () => {
  const name = fc.constantFrom('uid', 'key', 'world');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(0, 1, null, 'key', 'uid'),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(name, tie('value'), { maxKeys: 2 }),
    ),
  }));
  const book = fc.array(fc.dictionary(name, value, { maxKeys: 2 }), { maxLength: 2 });
  fc.assert(
    fc.property(fc.array(book, { minLength: 10 }), (versions) => {
      const snapshots = new BookSnapshots();
      for (const version of versions)
        expect(JSON.stringify(snapshots.entriesOf('Harbour', version))).toBe(JSON.stringify(asHostLoads(version)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
