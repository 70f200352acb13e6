import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assignChanges } from '../../../shared/native/json-changes';
import { mergeFiles } from '../../../shared/native/merge-files';

const BASE = {
  name: 'Quay',
  entries: { 0: { uid: 0, a: 0, b: 0 }, 1: { uid: 1, a: 0, b: 0 }, 2: { uid: 2, a: 0, b: 0 } },
};

function version(change) {
  const file = structuredClone(BASE);
  change(file.entries, file);
  return file;
}

const edits = fc.array(fc.tuple(fc.nat(2), fc.constantFrom('a', 'b', 'c')), { maxLength: 5 });

test('every field that either side changed is kept, and where both did, the local one', () => {
  fc.assert(
    fc.property(edits, edits, (mine, theirs) => {
      const set = (entries, list, value) => list.map(([uid, field]) => Object.assign(entries[uid], { [field]: value }));
      const local = version((entries) => set(entries, mine, 'mine'));
      const remote = version((entries) => set(entries, theirs, 'theirs'));
      const merged = mergeFiles(BASE, local, remote);
      expect(merged).toEqual(version((entries) => [set(entries, theirs, 'theirs'), set(entries, mine, 'mine')]));

      const held = structuredClone(local);
      const entry = held.entries[0];
      assignChanges(held, local, merged);
      expect(held).toEqual(merged);
      expect(held.entries[0]).toBe(entry);
    }),
    { seed: 13 },
  );
});

test('a deletion holds unless the other side edited that entry', () => {
  const deleting = version((entries) => [delete entries[0], delete entries[1]]);
  const editing = version((entries) => Object.assign(entries[1], { a: 1 }));
  const expected = { 1: { uid: 1, a: 1, b: 0 }, 2: BASE.entries[2] };
  expect(mergeFiles(BASE, deleting, editing).entries).toEqual(expected);
  expect(mergeFiles(BASE, editing, deleting).entries).toEqual(expected);
});

test("two new entries with one uid are both kept, as are both sides' changes to the book itself", () => {
  const adding = (content, header) =>
    version((entries, file) => [Object.assign(entries, { 3: { uid: 3, content } }), Object.assign(file, header)]);
  expect(mergeFiles(BASE, adding('mine', { note: 1 }), adding('theirs', { name: 'Port' }))).toEqual({
    name: 'Port',
    note: 1,
    entries: { ...BASE.entries, 3: { uid: 3, content: 'theirs' }, 4: { uid: 4, content: 'mine' } },
  });
});

test("the other side's new entry is not doubled by having its missing fields filled in", () => {
  const adding = (fields) => version((entries) => Object.assign(entries, { 3: { uid: 3, content: 'new', ...fields } }));
  expect(mergeFiles(BASE, adding({ order: 100 }), adding({}))).toEqual(adding({ order: 100 }));
});
