import { expect, test } from 'vitest';
import { newEntry } from '../../../shared/lore/entry';
import { anchorOf, dropInheritedStamp, stampAnchor } from '../../../shared/story/anchors';
import { Overlay } from '../../../shared/story/overlay';
import { aGeneratedEntry, anAmendment, aReply, aSource, MARA } from './builders';

const applied = (...proposals) => proposals.map((proposal, id) => ({ id, status: 'applied', ...proposal }));
const DEATH = anAmendment('death', 'Mara drowned.', { outdated: ['She is alive and well.'] });
const BURIAL = anAmendment('burial', 'She lies under the yew.');

function anOverlay(changes, { inherited = [], stored = MARA } = {}) {
  const overlay = new Overlay();
  overlay.load(changes, inherited, () => stored);
  return overlay;
}
const entryAfter = (overlay, ...messages) => overlay.overrides(messages).get('world')?.[0];

test('a change applies while its reply is in the story, hidden or not', () => {
  const overlay = anOverlay(applied(DEATH));
  const dead = 'Mara Voss runs the ferry. She owes the guild.\nMara drowned.';
  expect(entryAfter(overlay, aReply('death')).content).toBe(dead);
  expect(entryAfter(overlay, aReply('another swipe'))).toBeUndefined();
  expect(entryAfter(overlay, aReply('death', { is_system: true })).content).toBe(dead);
  expect(entryAfter(overlay)).toBeUndefined();
});

test('deleting an early reply takes its fact alone out of an entry that was changed again', () => {
  const overlay = anOverlay(applied(BURIAL, DEATH));
  expect(entryAfter(overlay, aReply('death'), aReply('burial')).content).toMatch(/drowned\.\nShe lies/);
  expect(entryAfter(overlay, aReply('burial')).content).toBe(`${MARA.content}\nShe lies under the yew.`);
});

test("an inherited change applies before the chat's own, on top of the author's latest text", () => {
  const stored = { ...MARA, content: 'Mara sings. She is alive and quite well.' };
  const overlay = anOverlay(applied(BURIAL, DEATH), { inherited: ['death'], stored });
  expect(entryAfter(overlay, aReply('burial')).content).toBe('Mara sings.\nMara drowned.\nShe lies under the yew.');
});

test.each(['proposed', 'dismissed', 'undone', 'promoted'])('a change that is %s overrides nothing', (status) => {
  expect(entryAfter(anOverlay([{ ...DEATH, status }]), aReply('death'))).toBeUndefined();
});

test('a generated entry is switched off where its reply is not in the story', () => {
  const born = { kind: 'new', draft: aGeneratedEntry(), target: { book: 'world', uid: 7 }, source: aSource('birth') };
  const overlay = anOverlay(applied(born), { stored: newEntry(7) });
  expect(entryAfter(overlay, aReply('birth'))).toBeUndefined();
  expect(entryAfter(overlay, aReply('other'))).toMatchObject({ uid: 7, enabled: false });
});

test('an override stays the same object until something about it changes', () => {
  const overlay = anOverlay(applied(DEATH));
  const first = overlay.overrides([aReply('death')]);
  expect(overlay.overrides([aReply('death'), aReply('later')])).toBe(first);
  overlay.load(applied(DEATH, BURIAL), [], () => MARA);
  expect(entryAfter(overlay, aReply('death'))).toBe(first.get('world')[0]);
});

test('a new swipe does not pass for the one whose extra it inherited', () => {
  const { extra } = aReply('death');
  const swiped = aReply('death', { swipe_id: 1, swipe_info: [{ extra }] });
  expect(entryAfter(anOverlay(applied(DEATH)), swiped)).toBeUndefined();
});

test('a stamped greeting keeps its anchor when continued, and its next swipe has none', () => {
  const greeting = { name: 'Marlow', mes: 'Hello.', swipe_id: 0, swipe_info: [{ extra: {} }] };
  stampAnchor(greeting, 'death');
  const continued = { ...greeting, extra: { ...greeting.extra, roleforge: { id: 'record' } } };
  expect(entryAfter(anOverlay(applied(DEATH)), continued)).toBeDefined();

  const swiped = { ...structuredClone(greeting), swipe_id: 1 };
  dropInheritedStamp(swiped);
  expect(anchorOf({ ...swiped, swipe_id: 0, swipe_info: [] })).toBeUndefined();
  expect(anchorOf(greeting)).toBe('death');
});
