import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markedPassages, readMarks } from '../../../shared/memory/marks';
import { searchStory, wordsFound } from '../../../shared/memory/search-story';
import { passageRef } from '../../../shared/memory/story-index';
import { indexOf, newIndex, padding, said } from './a-story';

test('after any edits, deletes and insertions the index answers as a new one does', async () => {
  const text = fc.constantFrom('A gull.', 'A gull and a crab.', 'A crab.', '', 'A long tide comes in. '.repeat(40));
  const change = fc.record({ at: fc.nat(6), kind: fc.constantFrom('edit', 'delete', 'insert', 'cut'), text });
  const answers = (index) =>
    searchStory(index, 'gull crab tide').map(({ message, part, text }) => [message.messageId, part, text]);
  const property = fc.asyncProperty(fc.array(change, { maxLength: 20, size: 'max' }), async (changes) => {
    const [chat, index] = [padding(3), newIndex()];
    for (const { at, kind, text } of changes) {
      if (kind === 'edit' && chat[at]) chat[at].mes = text;
      else if (kind === 'insert') chat.splice(at, 0, said(text));
      else chat.splice(at, kind === 'cut' ? chat.length : 1);
      expect(answers(await indexOf(chat, index))).toEqual(answers(await indexOf(chat)));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('the words that a search found are given as the passage writes them', () => {
  expect(wordsFound('She promised the willow, and promises hold.', 'the promise of willows')).toEqual([
    'promised',
    'promises',
    'willow',
  ]);
  expect(wordsFound('我把青铜钥匙藏了', '钥匙')).toEqual(['钥匙', '钥', '匙']);
  expect(wordsFound('A gull.', '')).toEqual([]);
});

test('deleting an early message indexes no other again', async () => {
  const chat = padding(50);
  const index = await indexOf(chat);
  const before = index.passages.slice(1);
  await indexOf(chat.slice(1), index);
  expect(index.passages.every((passage, at) => passage === before[at])).toBe(true);
});

test('hidden messages are part of the story, and comments, notices and tool calls are not', async () => {
  const hidden = (mes, extra) => said(mes, { is_system: true, extra });
  const { passages } = await indexOf([
    hidden('reply', {}),
    hidden('narration', { type: 'narrator' }),
    hidden('comment', { type: 'comment' }),
    hidden('notice', { isSmallSys: true }),
    hidden('aside', { isSmallSys: true, api: 'manual' }),
    hidden('call', { tool_invocations: [] }),
  ]);
  expect(passages.map(({ text }) => text)).toEqual(['reply', 'narration', 'aside']);
});

test('a mark follows its passage through an edit and a delete, and not to another swipe', async () => {
  const chat = [said('First.', { send_date: '2024-01-01' }), said('The vault.', { send_date: '2024-01-02' })];
  const index = await indexOf(chat);
  const marks = readMarks([
    null,
    { ref: 'damaged', mark: 'pinned' },
    { ref: passageRef(index.passages[1]), mark: 'forgotten' },
  ]);
  const marked = async (messages) =>
    [...markedPassages(await indexOf(messages, index), marks).keys()].map(({ text }) => text);
  expect(await marked([{ ...chat[1], mes: 'The iron vault.' }])).toEqual(['The iron vault.']);
  expect(await marked([chat[0], said('A swipe.', { send_date: '2024-01-03' })])).toEqual([]);
});
