import fc from 'fast-check';
import { cloneDeep, isEqual, omit, pick } from 'lodash-es';
import { expect, test } from 'vitest';
import { MATCHING_SOURCES, TRIGGERS } from '../../../shared/lore/entry';
import { FIXED_POSITIONS } from '../../../shared/lore/position';
import { withBookDetails } from '../../../shared/native/book-details';
import { newNativeEntry } from '../../../shared/native/entry-fields';
import { FileEdit } from '../../../shared/native/file-edit';
import { rowsOf, slotsOf } from '../../../shared/native/native-file';
import { nativeEntry } from '../../support/browser/lore';

const RUNS = { seed: 13, numRuns: 300 };
const text = JSON.stringify;
const words = fc.array(fc.string({ minLength: 1 }), { maxLength: 3 });
const same = (arbitrary, ...names) => Object.fromEntries(names.map((name) => [name, [arbitrary, [name]]]));

/** Each field of an entry: values for it, and the only fields of the file that an edit of it may touch. */
const FIELDS = {
  ...same(words, 'key'),
  ...same(fc.string(), 'content', 'outletName', 'group', 'automationId'),
  ...same(fc.boolean(), 'constant', 'vectorized', 'selective', 'preventRecursion', 'excludeRecursion'),
  ...same(fc.boolean(), 'groupOverride', 'ignoreBudget'),
  ...same(fc.option(fc.boolean()), 'caseSensitive', 'matchWholeWords', 'useGroupScoring'),
  ...same(
    fc.nat(100),
    'probability',
    'groupWeight',
    'sticky',
    'cooldown',
    'delay',
    'delayUntilRecursion',
    'displayIndex',
  ),
  ...same(fc.subarray([...TRIGGERS]), 'triggers'),
  ...same(
    fc.record({ names: words, tags: words, isExclude: fc.boolean() }, { noNullPrototype: true }),
    'characterFilter',
  ),
  optional_filter: [words, ['keysecondary']],
  title_memo: [fc.string(), ['comment']],
  enabled: [fc.boolean(), ['disable']],
  selectiveLogic: [fc.nat(3), ['selectiveLogic']],
  insertion_order: [fc.nat(200), ['order']],
  depth: [fc.option(fc.nat(9)), ['scanDepth']],
  useProbability: [fc.boolean(), ['useProbability', 'probability']],
  insertion_position: [
    fc.constantFrom(...Object.values(FIXED_POSITIONS), '@D:4 system', '@D:0 user', '@D:7 assistant'),
    ['position', 'depth', 'role'],
  ],
  additional_matching_sources: [
    fc.subarray(MATCHING_SOURCES.slice(0, 2)),
    ['matchPersonaDescription', 'matchCharacterDescription'],
  ],
  folder: [fc.constantFrom('', 'People'), ['extensions']],
  tags: [fc.subarray(['old', 'new']), ['extensions']],
  locked: [fc.boolean(), ['extensions']],
};

const anEdit = fc
  .constantFrom(...Object.keys(FIELDS))
  .chain((name) => FIELDS[name][0].map((value) => ({ name, value })));

/** Fields in any order, some missing, some unknown and some of the wrong type. */
const anEntry = (uid) => {
  const odd = {
    role: 2,
    sticky: null,
    order: '7',
    disable: 1,
    extensions: { other: { a: 1 } },
    characterFilter: { odd: 1 },
  };
  const pairs = [...Object.entries(nativeEntry(uid, { key: ['ferry'] })), ...Object.entries(odd)];
  const unknown = fc.tuple(fc.constantFrom('zz', '__proto__', 'constructor', 'addMemo'), fc.jsonValue({ maxDepth: 1 }));
  return fc
    .tuple(fc.shuffledSubarray(pairs), fc.array(unknown, { maxLength: 3 }))
    .map(([known, others]) => Object.fromEntries([...others.slice(0, 1), ...known, ...others.slice(1)]));
};

const aFile = fc
  .tuple(anEntry(0), anEntry(1), anEntry(1), fc.constantFrom(['0', '1', '2'], ['b', 'c', 'a'], ['9', 'x', '1']))
  .map(([first, second, third, slots]) => {
    const entries = Object.fromEntries([first, second, third].map((entry, at) => [slots[at], entry]));
    return JSON.parse(text({ before: 1, entries, originalData: { entries: [{ uid: 0 }] } }));
  });

function edited(file, work) {
  const edit = new FileEdit('Quay', file);
  work(edit);
  return edit;
}

const undone = ({ file, changes }) => edited(file, (edit) => changes.forEach((change) => void edit.undo(change)));

test('an edit changes that field and no other, keeps the order of keys, and is undone to the byte', () => {
  fc.assert(
    fc.property(aFile, fc.nat(2), anEdit, (file, at, { name, value }) => {
      const original = text(file);
      const { uid, slot } = rowsOf(slotsOf(file))[at];
      const read = new FileEdit('Quay', file).get(uid);
      const edit = edited(file, (each) => each.update(uid, { [name]: value }));
      const saved = JSON.parse(text(edit.file));
      expect(new FileEdit('Quay', saved).get(uid)).toEqual({ ...read, [name]: value });

      const [before, after] = [file.entries[slot], saved.entries[slot]];
      const rest = (entry) => Object.entries(entry).filter(([field]) => !FIELDS[name][1].includes(field));
      expect(text(rest(after))).toBe(text(rest(before)));
      expect(Object.keys(after).slice(0, Object.keys(before).length)).toEqual(Object.keys(before));
      expect(after.extensions?.other).toEqual(before.extensions?.other);
      expect(after.characterFilter?.odd).toEqual(before.characterFilter?.odd);
      expect(text({ ...saved, entries: { ...saved.entries, [slot]: before } })).toBe(original);

      const isFilledIn = ['insertion_order', 'probability'].includes(name);
      if (isEqual(read[name], value) && !isFilledIn) expect(edit.file).toBe(file);
      expect(text(undone(edit).file)).toBe(original);
      expect(text(file)).toBe(original);
    }),
    RUNS,
  );
});

test('deleted and added entries are undone to the byte, and redone, in a map and in a list', () => {
  fc.assert(
    fc.property(aFile, fc.shuffledSubarray([0, 1, 2]), fc.boolean(), (given, places, isList) => {
      const file = isList ? { entries: Object.values(given.entries) } : given;
      const rows = rowsOf(slotsOf(file));
      const edit = edited(file, (each) => {
        for (const at of places) each.remove(rows[at].uid);
        each.add(newNativeEntry({ content: 'New.' }));
      });
      expect(Object.values(edit.file.entries)).toHaveLength(4 - places.length);
      const back = undone(edit);
      expect(text(back.file)).toBe(text(file));
      expect(text(undone(back).file)).toBe(text(edit.file));
    }),
    RUNS,
  );
});

const one = (fields) => ({ entries: { 0: { uid: 0, ...fields } } });
const after = (fields, changes) => edited(one(fields), (edit) => edit.update(0, changes)).file.entries[0];

test('an entry that leaves its depth keeps its depth and role, and one that goes there gets what it lacks', () => {
  const deep = { position: 4, depth: 9, role: 1 };
  expect(after(deep, { insertion_position: FIXED_POSITIONS.afterCharacter })).toEqual({ uid: 0, ...deep, position: 1 });
  expect(after({ ...deep, position: 0 }, { insertion_position: '@D:4 system' })).toEqual({
    uid: 0,
    position: 4,
    depth: 4,
    role: 0,
  });
  expect(after({ position: 0, role: null }, { insertion_position: '@D:4 system' })).toEqual({
    uid: 0,
    position: 4,
    role: null,
  });
});

test('switching the probability on writes the 100 that the form showed', () => {
  expect(after({}, { useProbability: true })).toEqual({ uid: 0, useProbability: true, probability: 100 });
});

test('what a World Info file cannot hold is refused, not dropped', () => {
  expect(() => after({}, { additional_matching_sources: ['scene'] })).toThrow('"scene"');
  expect(() => after({}, { foreign: { a: 1 } })).toThrow('foreign');
});

test('an undo keeps what was edited since, and says when it would overwrite that', () => {
  const { file, changes } = edited(one({ content: 'Old.' }), (edit) => edit.update(0, { content: 'New.', sticky: 2 }));
  const retitled = edited(file, (edit) => edit.update(0, { title_memo: 'Later' })).file;
  expect(new FileEdit('Quay', retitled).hasChangedSince(changes[0])).toBe(false);
  expect(undone({ file: retitled, changes }).file).toEqual(one({ content: 'Old.', comment: 'Later' }));
  const rewritten = edited(file, (edit) => edit.update(0, { content: 'Newer.' })).file;
  expect(new FileEdit('Quay', rewritten).hasChangedSince(changes[0])).toBe(true);
});

test('a deleted entry whose uid SillyTavern has given away comes back under a new one', () => {
  const { changes } = edited(one({ content: 'Mine.' }), (edit) => edit.remove(0));
  const back = undone({ file: one({ content: 'Theirs.' }), changes });
  expect(back.file.entries).toMatchObject({ 0: { content: 'Theirs.' }, 1: { uid: 1, content: 'Mine.' } });
  expect(back.returned).toEqual(new Map([[0, 1]]));
});

test("a book's details go in and out of its file without touching the rest", () => {
  const file = { extensions: { other: 1 }, entries: {}, zz: 2 };
  const filed = withBookDetails(cloneDeep(file), { folder: 'Coast', settings: { constants_first: true } });
  expect(pick(filed, 'extensions')).toEqual({
    extensions: { other: 1, roleforge: { folder: 'Coast', constants_first: true } },
  });
  expect(text(omit(filed, 'extensions'))).toBe(text(omit(file, 'extensions')));
  expect(text(withBookDetails(filed, { folder: '', constants_first: false, description: '' }))).toBe(text(file));
});
