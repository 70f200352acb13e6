import { expect, test } from 'vitest';
import { findUnplaced } from '../../../shared/record/unplaced';

const FERRY = 'The ferry sails at dusk.';
const OPEN = { closedBy: () => undefined, dropsAsExample: () => false, afterRegex: (text) => text };
const at = (position, text = FERRY) => ({ text, position, outletName: 'north' });
const before = (text?) => at('Before Char Defs', text);

/** `messages` are newest first. */
const reasons = (handed, text, messages = [], layout = {}) =>
  findUnplaced(handed, { ...OPEN, ...layout }, { text, messages });

test('a text is placed if the prompt has it, however its white space was changed', () => {
  expect(reasons([before('One.\r\n\r\n\r\nTwo. '), before()], 'Lore: One.\nTwo.')).toEqual([undefined, 'missing']);
});

test('the prompt decides, and the settings only name the reason', () => {
  const layout = { closedBy: () => 'slot-off' };
  expect(reasons([before(), before('A bell.')], FERRY, [], layout)).toEqual([undefined, 'slot-off']);
});

test.each([
  ['quotes it', `He said: ${FERRY} Hurry.`],
  ['is the same text', FERRY],
])('a message that %s is not mistaken for the entry', (_, message) => {
  expect(reasons([before()], `Wren: ${message}`, [message])).toEqual(['missing']);
  expect(reasons([before()], `${FERRY}\nWren: ${message}`, [message])).toEqual([undefined]);
});

test('a message that the prompt repeats is not mistaken for the entry either', () => {
  const message = `Yes. ${FERRY}`;
  expect(reasons([before()], `${message}\nContinue this: ${message}`, [message])).toEqual(['missing']);
});

test('a message that has left the context takes nothing from the entry', () => {
  expect(reasons([before()], `${FERRY}\nWell?`, ['Well?', 'Long gone.', 'Also gone.', FERRY])).toEqual([undefined]);
});

test('a text is not found inside a longer entry, unless it went there through an outlet', () => {
  const outer = before(`Boats. ${FERRY}`);
  expect(reasons([before(), at('Outlet'), outer], outer.text)).toEqual(['missing', undefined, undefined]);
});

test('of two equal texts, the one whose place is closed is the one that is missing', () => {
  const layout = { closedBy: (place) => (place === 'noteTop' ? 'note-off' : undefined) };
  expect(reasons([at('Top of AN'), before()], FERRY, [], layout)).toEqual(['note-off', undefined]);
});

test('example dialogue is found although its speakers have been taken off', () => {
  const example = at('Before Example Messages', '<START>\nWren: When does it sail?\nMarlow: At dusk.');
  expect(reasons([example], 'When does it sail?\n<|assistant|>At dusk.')).toEqual([undefined]);
  expect(reasons([example], 'At dusk.')).toEqual(['examples-cut']);
});

test('a text is looked for as regex scripts leave it, and around macros that are expanded later', () => {
  const layout = { afterRegex: (text) => text.replace('dusk', 'noon').replace('Secret.', '') };
  const handed = [before(), before('Secret.'), before('They call {{user}} a thief <%= where %>.')];
  expect(reasons(handed, 'The ferry sails at noon. They call Wren a thief here.', [], layout)).toEqual([
    undefined,
    'regex',
    undefined,
  ]);
});

test('without a prompt, only what the settings foretell is reported', () => {
  const handed = [before(' '), at('Nowhere'), { ...at('Outlet'), outletName: '' }, at('Outlet'), before()];
  expect(findUnplaced(handed, OPEN)).toEqual(['empty', 'no-position', 'no-outlet-name', undefined, undefined]);
});

test('a text is not taken as sent for the sentences that it shares with another', () => {
  const sheet = (name) => `Marlow: A sailor of the northern fleet.\nMarlow: ${name}`;
  const handed = [at('Outlet', sheet('Odo')), at('Before Example Messages', sheet('Ida')), before(sheet('Ulf'))];
  expect(reasons(handed, sheet('Ulf'))).toEqual(['outlet-unused', 'examples-cut', undefined]);
  const examples = ['Odo', 'Ida'].map((name) => at('After Example Messages', sheet(name)));
  expect(reasons(examples, 'A sailor of the northern fleet.\nIda')).toEqual(['examples-cut', undefined]);
});

test("neither a text nor its sentences are found inside an outlet's text", () => {
  const outlet = at('Outlet', `${FERRY} Odo rows it.`);
  const handed = [before(), before(`${FERRY} Ida too.`), outlet];
  expect(reasons(handed, outlet.text)).toEqual(['missing', 'missing', undefined]);
});

test('a message takes nothing from an equal entry while the chat is left out of the prompt', () => {
  const layout = { closedBy: (place) => (place === 'depth' ? 'slot-off' : undefined) };
  expect(reasons([before()], FERRY, [FERRY], layout)).toEqual([undefined]);
});
