import { expect, test } from 'vitest';
import { aBook } from '../../support/engine';
import { findingsOf } from './run-checkup';

const content = 'It leaves at dawn.';
const ferry = { key: ['ferry'], content };

async function switchedOff(entries) {
  const findings = await findingsOf(aBook(entries));
  return findings.flatMap(({ fix }) => fix?.changes.map(({ uid }) => uid) ?? []);
}

test('an entry that a decorator makes fire in other replies is no copy to switch off', async () => {
  expect(await switchedOff([ferry, { ...ferry, content: `@@activate\n${content}` }])).toEqual([]);
});

test('a copy is found although an entry with other keys had the text first', async () => {
  expect(await switchedOff([{ key: ['coach'], content }, ferry, ferry])).toEqual([2]);
});

test.each([
  { delay: 2 },
  { triggers: ['normal'] },
  { characterFilter: { names: ['Ada'], tags: [], isExclude: false } },
])('a copy with the same condition %j is found, and one without it is not reported', async (condition) => {
  const conditional = { ...ferry, ...condition };
  expect(await switchedOff([ferry, conditional, conditional])).toEqual([2]);
});

test.each([{ group: 'boats' }, { useProbability: true, probability: 30 }])(
  'a copy that changes the odds with %j is not reported',
  async (odds) => {
    const uncertain = { ...ferry, ...odds };
    expect(await findingsOf(aBook([uncertain, uncertain]))).toEqual([]);
  },
);
