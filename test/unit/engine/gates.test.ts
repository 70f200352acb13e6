import { expect, test } from 'vitest';
import { EntryEvaluator } from '../../../shared/engine/entry-evaluator';
import { blockedInEveryChat } from '../../../shared/engine/gates';
import { FIRST_PASS } from '../../../shared/engine/pass';
import { createScanContext } from '../../../shared/engine/scan-context';
import { aBook, aHostBook, anInput, fired, somePorts } from '../../support/engine';

const ref = { book: 'Book', uid: 0 };
const timer = (kind) => ({ ...ref, kind, unit: 'replies', left: 2, fresh: false });
const external = (reason) => ({ externalActivations: [{ ...ref, reason }] });
const sticky = { timers: [timer('sticky'), timer('cooldown')] };
const timed = { sticky: 3, cooldown: 3 };
const otherSpeaker = { characterFilter: { names: ['Odo'], tags: [], isExclude: false } };

/** What the gates say of one entry in the second recursion pass, as "in: reason" or "out: reason". */
function gateVerdict(fields, { settings, ...changes } = {}) {
  const book = aBook([fields], settings);
  const evaluator = new EntryEvaluator('roleforge', createScanContext(anInput(book, 'Hello.', changes), somePorts()));
  const verdict = evaluator.checkGates(book.get(0), { ...FIRST_PASS, kind: 'recursion', round: 2, level: 1 });
  return verdict && (verdict.active ? `in: ${verdict.cause.reason}` : `out: ${verdict.rejection.reason}`);
}

test.each([
  ['out: disabled', { enabled: false }, external('forced')],
  ['in: forced', { triggers: ['swipe'] }, external('forced')],
  ['out: wrong-trigger', { triggers: ['swipe'], ...otherSpeaker }, {}],
  ['out: wrong-character', { ...otherSpeaker, delay: 5 }, {}],
  ['out: delayed', { delay: 5, ...timed }, { timers: [timer('cooldown')] }],
  ['out: cooling', { ...timed, delayUntilRecursion: 2 }, { timers: [timer('cooldown')] }],
  ['out: awaits-recursion', { delayUntilRecursion: 2, excludeRecursion: true }, {}],
  ['out: excluded-from-recursion', { excludeRecursion: true }, { settings: { recursion_limit: 1 } }],
  ['out: recursion-off', {}, { settings: { recursive_scanning: false, recursion_limit: 1 } }],
  ['out: recursion-limit', { content: '@@activate\nText' }, { settings: { recursion_limit: 1 } }],
  ['in: decorator', { content: '@@dont_activate\n@@activate\nText' }, {}],
  ['out: decorator', { content: '@@dont_activate\nText' }, external('similar')],
  ['in: similar', { constant: true }, external('similar')],
  ['in: extension', { constant: true }, external('extension')],
  ['in: constant', { constant: true, ...timed }, sticky],
])('“%s” wins over a later gate that also applies', (expected, fields, changes) => {
  expect(gateVerdict(fields, changes)).toBe(expected);
});

test('a sticky entry passes its cooldown and the recursion gates, but not its delay or character filter', () => {
  expect(gateVerdict({ ...timed, delayUntilRecursion: 2, excludeRecursion: true }, sticky)).toBe('in: sticky');
  expect(gateVerdict({ ...timed, delay: 5 }, sticky)).toBe('out: delayed');
  expect(gateVerdict({ ...timed, ...otherSpeaker }, sticky)).toBe('out: wrong-character');
});

test('when no gate applies, the keys decide', () => {
  expect(gateVerdict({ key: ['ferry'] })).toBeUndefined();
});

test.each([
  ['forced', {}, external('forced')],
  ['decorator', { content: '@@activate\nText' }, {}],
  ['similar', {}, external('similar')],
  ['extension', {}, external('extension')],
  ['constant', { constant: true }, {}],
  ['sticky', timed, sticky],
])('an entry that is admitted as %s gets in although no text has its key', async (_, fields, changes) => {
  expect(await fired(aBook([{ key: ['ferry'], ...fields }]), 'Hello.', changes)).toEqual([0]);
});

test('a sticky timer also covers an entry that repeats the uid in its file', async () => {
  const book = aHostBook([{ enabled: false, sticky: 3 }, { key: ['ferry'] }]);
  book.duplicateUids = new Map([[1, 0]]);
  expect(await fired(book, 'Hello.', { timers: [{ ...timer('sticky'), book: 'Imported' }] })).toEqual([1]);
});

test.each([
  ['disabled', { enabled: false }],
  ['decorator', { content: '@@dont_activate\nText', constant: true }],
  [undefined, { content: '@@dont_activate\n@@activate\nText' }],
  [undefined, { delay: 5 }],
])('the gate that blocks an entry in every chat is %s for %j', (reason, fields) => {
  expect(blockedInEveryChat(aBook([fields]).get(0))).toBe(reason);
});

test.each([
  ['roleforge', 'Wren', [], true],
  ['roleforge', 'default_Wren', [], true],
  ['roleforge', 'Wren2', [], true],
  ['roleforge', 'Wrenna', [], false],
  ['roleforge', 'Wren', ['Wren'], false],
  ['sillytavern', 'Wren', [], false],
])('under %s rules a filter for the file %s, beside %j, finds Wren: %s', async (rules, file, others, finds) => {
  const book = aBook([{ constant: true, characterFilter: { names: [file], tags: [], isExclude: false } }], { rules });
  const speaker = { file: 'Wren1', name: 'Wren', tags: [], installedFiles: new Set(['Wren1', ...others]) };
  expect(await fired(book, ['Hello'], { speaker })).toEqual(finds ? [0] : []);
});
