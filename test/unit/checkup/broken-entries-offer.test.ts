import '../../support/translation';
import { signal } from '@preact/signals';
import { expect, onTestFinished, test } from 'vitest';
import { brokenEntriesOffers } from '../../../client-extension/features/checkup/findings/broken-entries-offer';
import { IndexedBook } from '../../../shared/engine/indexed-book';
import { DEFAULT_SETTINGS } from '../../../shared/lore/book';
import { newEntry } from '../../../shared/lore/entry';
import { findingsOf } from './run-checkup';

/** The offer for a book with these entries, and the check-up that its button uses. */
async function offered(entries) {
  const label = { id: 'Reef', name: 'Reef', native: true, settings: DEFAULT_SETTINGS.sillytavern };
  const book = new IndexedBook(
    label,
    entries.map((fields, uid) =>
      newEntry(
        uid,
        { title_memo: `Wreck ${uid}`, key: [`wreck${uid}`], content: `Hull ${uid}.`, ...fields },
        'sillytavern',
      ),
    ),
  );
  const fixed = signal([]);
  const checkup = {
    report: signal({ book, findings: await findingsOf(book) }),
    fixed,
    show: () => () => {},
    checkAgain() {},
    fix: (findings) => Object.assign(fixed, { value: [{ uids: findings.map(({ uid }) => uid) }, ...fixed.value] }),
    undo: (fix) => Object.assign(fixed, { value: fixed.value.filter((other) => other !== fix) }),
  };
  const shown = new AbortController();
  onTestFinished(() => shown.abort());
  const make = brokenEntriesOffers({ app: { generation: { activeBooks: async () => [{ book }] } }, of: () => checkup });
  return { offer: await make(shown.signal), again: () => make(shown.signal), fixed };
}

const never = { probability: 0, useProbability: true };

test('the button fixes only the kinds of fault that are described, and is still there to undo on the next visit', async () => {
  const { offer, again, fixed } = await offered([
    never,
    never,
    { depth: 0 },
    { depth: 0 },
    { insertion_position: 'Unknown' },
    {},
  ]);
  expect(offer.result).toContain('5 of 6');
  expect(offer.examples).toEqual([
    expect.stringContaining('“Wreck 0” and 1 more'),
    expect.stringContaining('“Wreck 2” and 1 more'),
  ]);
  await offer.choice.set(true);
  expect(fixed.value).toEqual([{ uids: [0, 1, 2, 3] }]);
  expect(offer.choice.onResult).toContain('4 of 5');
  expect(offer.link).toMatchObject({ tab: 'checkup', book: 'native:Reef' });

  const { choice } = await again();
  expect(choice.isOn()).toBe(true);
  await choice.set(false);
  expect(fixed.value).toEqual([]);
});

test('an entry is fixed of all its faults, or left alone', async () => {
  const { offer, fixed } = await offered([
    { ...never, insertion_position: '' },
    { ...never, key: [] },
  ]);
  await offer.choice.set(true);
  expect(fixed.value).toEqual([{ uids: [0] }, { uids: [0] }]);
  await offer.choice.set(false);
  expect(fixed.value).toEqual([]);
});

test.each([
  ['one fix would outdate the other', { behavesAs: 'v3', content: '@@probability 0\n@@scan_depth 0\nHull.' }],
  ['only one of its two broken regexes can be mended', { key: ['/fore/aft/', '/(port/'] }],
])('no fix is offered for an entry if %s', async (_, fields) => {
  expect((await offered([fields])).offer.choice).toBeUndefined();
});

test('faults that only the user can fix lead to their book', async () => {
  const { offer } = await offered([{ key: [] }]);
  expect([offer.choice, offer.link]).toEqual([
    undefined,
    expect.objectContaining({ tab: 'checkup', book: 'native:Reef' }),
  ]);
});

test('an entry that waits for a fragment is not given away', async () => {
  const { offer } = await offered([{ ...never, requiredCertainty: 'confirmed' }]);
  expect(JSON.stringify(offer)).not.toContain('Wreck');
});
