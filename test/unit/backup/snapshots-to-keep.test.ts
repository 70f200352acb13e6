import { sumBy } from 'lodash-es';
import { expect, test } from 'vitest';
import { SPARE_BYTES, snapshotsToKeep } from '../../../shared/core/backup/snapshots-to-keep';

const takenOverDays = (bytes) =>
  [29, 28, 27, 26, 25, 24, 23].flatMap((day) =>
    [18, 17, 16, 15].map((hour) => ({ reason: 'automatic', takenAt: `2031-05-${day}T${hour}:00Z`, bytes })),
  );
const keptOf = (snapshots) => [...snapshotsToKeep(snapshots)].map(({ takenAt }) => takenAt.slice(8, 13)).sort();
const upgrade = (day, bytes) => ({ reason: 'before-migration', takenAt: `2031-05-${day}T10:00Z`, bytes });

test('of small snapshots, the latest three and the last of each of five days are kept', () => {
  const kept = ['01T10', '25T18', '26T18', '27T18', '28T18', '29T16', '29T17', '29T18'];
  expect(keptOf([...takenOverDays(1000), upgrade('01', 1000)])).toEqual(kept);
});

test('of large snapshots, the last of three days are kept, and the one before an upgrade for two weeks', () => {
  const large = takenOverDays(10 * SPARE_BYTES);
  expect(sumBy([...snapshotsToKeep(large)], 'bytes')).toBe(30 * SPARE_BYTES);
  expect(keptOf([...large, upgrade('20', 90 * SPARE_BYTES)])).toEqual(['20T10', '27T18', '28T18', '29T18']);
  expect(keptOf([...large, upgrade('10', 90 * SPARE_BYTES)])).toEqual(['27T18', '28T18', '29T18']);
});

test("a library that has just lost most of its content keeps yesterday's snapshot", () => {
  const emptied = { reason: 'automatic', takenAt: '2031-05-30T09:00Z', bytes: 1000 };
  expect(keptOf([emptied, ...takenOverDays(10 * SPARE_BYTES)])).toEqual(['29T18', '30T09']);
});

test('an upgrade deletes none of the three snapshots that the user took, however large', () => {
  const bytes = 10 * SPARE_BYTES;
  const taken = ['04', '03', '02', '01'].map((day) => ({ reason: 'manual', takenAt: `2031-05-${day}T09:00Z`, bytes }));
  expect(keptOf([upgrade('20', bytes), ...taken])).toEqual(['02T09', '03T09', '04T09', '20T10']);
});
