import { expect, test } from 'vitest';
import { journalMarkdown } from '../../../shared/story/journal';
import { firstUnread } from '../../../shared/story/proposals/read-marks';
import { withoutRepeats } from '../../../shared/story/proposals/repeats';
import { latestRange } from '../../../shared/story/story-messages';
import { aGeneratedEntry, anAmendment, aReply, aSource } from './builders';

const user = { name: 'Wren', mes: 'On.', is_user: true };
const CHAT = [{ name: 'Marlow', mes: 'Hello.' }, user, aReply('a'), user, aReply('b'), user, aReply('c')];
const read = (anchor, characters = 1) => ({ anchor, characters });

test.each([
  ['after the last reply that was read', [read('a'), read('b')], 5],
  ['before a read reply that was swiped away', [read('a'), read('gone')], 3],
  ['at a read reply that was continued since', [read('b', 0)], 4],
  ['at a read reply that was shortened since', [read('b', 9)], 4],
])('the replies that make a search due start %s', (_, readings, first) => {
  expect(firstUnread(CHAT, readings)).toBe(first);
});

test('a search goes no further back than it is allowed', () => {
  expect([2, 9].map((replies) => latestRange(CHAT, replies).first)).toEqual([3, 0]);
});

const newcomer = (anchor, messageId, content) => ({
  kind: 'new',
  draft: aGeneratedEntry({ content }),
  target: null,
  source: aSource(anchor, messageId),
});

test('a newcomer who is reported twice gets one entry, anchored to the later message', () => {
  expect(withoutRepeats([newcomer('b', 4, 'He flees.'), newcomer('a', 2, 'He arrives.')], [])).toMatchObject([
    { source: { anchor: 'b' }, draft: { content: 'He flees.\nHe arrives.' } },
  ]);
});

test('what the user turned down is not proposed again, but a later change to the same entry is', () => {
  const earlier = [anAmendment('a', 'She died.'), newcomer('a', 2, 'Hi.')].map((one) => ({
    ...one,
    status: 'dismissed',
  }));
  const later = anAmendment('b', 'She moved.');
  expect(withoutRepeats([anAmendment('a', 'She is dead.'), newcomer('c', 6, 'Again.'), later], earlier)).toEqual([
    later,
  ]);
});

test("the journal's Markdown keeps the story's text as text", () => {
  const text = '# Not a heading\n- <img src=x> [a](b)\n1. First';
  const line = { at: '2030-01-02T03:04:05Z', kind: 'Scene', title: 'A\n*B*', text, origin: 'Here', status: '' };
  expect(journalMarkdown('Tide', [line]).split('\n\n')).toEqual([
    '# Tide',
    '## Scene: A \\*B\\*',
    '*2030-01-02 03:04 UTC · Here*',
    '\\# Not a heading',
    '\\- \\<img src=x\\> \\[a\\](b)',
    '1\\. First\n',
  ]);
});
