import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { editEffects } from '../../../shared/checkup/replay/edit-effects';
import { replay } from '../../../shared/checkup/replay/replay';
import { countingByRate } from '../../../shared/checkup/replay/token-rate';
import { timeSlices } from '../../../shared/engine/time-slices';
import { RULE_SETS } from '../../../shared/lore/rule-set';
import { aBook, anInput, somePorts } from '../../support/engine';
import { PlayedChat } from '../../support/played-chat';

const chatOf = (...said) => [
  { name: 'Marlow', mes: 'Welcome.' },
  ...said.flatMap((mes) => [
    { name: 'Wren', mes, is_user: true },
    { name: 'Marlow', mes: 'Aye.' },
  ]),
];

const aSetup = (book, messages, more = {}) => ({
  messages,
  input: anInput(book, [], { settings: { depth: 1 } }),
  ports: somePorts(),
  linesOf: (lines) => ({ textAt: (back) => lines.at(-1 - back).mes }),
  speakerOf: ({ name }) => ({ file: name, tags: [] }),
  pause: () => undefined,
  ...more,
});

test('a replay lets in what the chat did as it was played, timers and decorators included', async () => {
  const word = fc.constantFrom('ferry', 'storm', 'bell', 'calm');
  const decorator = fc.constantFrom(
    '',
    '@@activate_only_every 2\n',
    '@@keep_activate_after_match\n',
    '@@dont_activate_after_match\n',
  );
  const entry = fc.record({
    key: fc.tuple(word),
    behavesAs: fc.constantFrom('v3', 'risuai'),
    content: fc.tuple(decorator, word).map((parts) => parts.join('')),
    sticky: fc.nat(4),
    cooldown: fc.nat(4),
    delay: fc.nat(4),
  });
  const story = fc.array(fc.option(word, { freq: 4 }), { minLength: 6, maxLength: 12 });
  const rules = fc.constantFrom(...RULE_SETS);
  const property = fc.asyncProperty(fc.array(entry, { minLength: 1 }), rules, story, async (entries, ruleSet, said) => {
    const chat = new PlayedChat(aBook(entries, { rules: ruleSet }));
    const played = [];
    for (const text of said) played.push(await (text === null ? chat.reply('A bell.') : chat.say(text)));
    const before = structuredClone(chat.messages);

    const { timelines } = await replay(aSetup(chat.book, chat.messages));

    const repliesOf = (uid) => played.flatMap((uids, reply) => (uids.includes(uid) ? reply : []));
    expect(timelines.map(({ fired }) => fired)).toEqual(entries.map((_, uid) => repliesOf(uid)));
    expect(chat.messages).toEqual(before);
  });
  await fc.assert(property, { seed: 7, numRuns: 100 });
});

test('a replay reports what the budget cut, and what kept out an entry that never fired', async () => {
  const book = aBook(
    [
      { key: ['ferry'], content: 'one two three' },
      { key: ['ferry'], characterFilter: { names: ['Odo'], tags: [], isExclude: false } },
      { key: ['wreck'] },
      { key: ['ferry'], enabled: false },
    ],
    { token_budget: 2, scan_depth: 1 },
  );
  expect(await replay(aSetup(book, chatOf('Hello.', 'A ferry!')))).toMatchObject({
    replies: [
      { messageId: 2, fired: 0, cut: 0 },
      { messageId: 4, fired: 0, cut: 1 },
    ],
    timelines: [{ fired: [], cut: [1] }, { rejection: { reason: 'wrong-character' } }, { fired: [], cut: [] }],
  });
});

test("messages that were hidden later are replayed, and the host's own notices are not", async () => {
  const hidden = chatOf('A ferry!').map((message) => ({ ...message, is_system: true }));
  const notice = { name: 'Note', mes: 'A wreck.', is_system: true, extra: { type: 'comment' } };
  const book = aBook([{ key: ['ferry'] }, { key: ['wreck'] }]);
  const { timelines } = await replay(aSetup(book, hidden.toSpliced(2, 0, notice)));
  expect(timelines.map(({ fired }) => fired)).toEqual([[0], []]);
});

test('rolls are the same in every replay, and succeed as often as the probability says', async () => {
  const book = aBook([{ constant: true, useProbability: true, probability: 30 }]);
  const run = async () => (await replay(aSetup(book, chatOf(...Array(1000).fill('Hm.'))))).timelines[0].fired;
  const fired = await run();
  expect(await run()).toEqual(fired);
  expect(fired.length / 1000).toBeCloseTo(0.3, 1);
});

test('a cancelled replay plays no further reply', async () => {
  const cancel = new AbortController();
  const onProgress = vi.fn((done) => done === 2 && cancel.abort());
  const setup = aSetup(aBook([]), chatOf('a', 'b', 'c', 'd'), { pause: timeSlices(cancel.signal) });
  await expect(replay(setup, onProgress)).rejects.toThrow('aborted');
  expect(onProgress.mock.calls.at(-1)).toEqual([2, 4]);
});

function effectsOf(entries, fields, messages) {
  const book = aBook(entries, { scan_depth: 1 });
  const before = book.get(0).entry;
  return editEffects(aSetup(book, messages), { book, before, after: { ...before, ...fields } });
}

test('an edit shows the replies that it changes, through recursion too', async () => {
  const entries = [{ key: ['ferry', 'raft'], title_memo: 'Ferry', content: 'It floats.' }, { key: ['Odo'] }];
  const edit = { key: ['boat', 'raft'], content: 'Odo rows it.' };
  expect(await effectsOf(entries, edit, chatOf('A ferry!', 'Hm.', 'A boat!', 'A raft!'))).toEqual({
    replies: 4,
    changed: [
      { messageId: 2, gained: [], lost: ['Ferry'] },
      { messageId: 6, gained: ['Ferry', 'Odo'], lost: [] },
      { messageId: 8, gained: ['Odo'], lost: [] },
    ],
    reworded: [8],
  });
});

test('a new text counts as reworded where a decorator places the entry', async () => {
  const entries = [{ key: ['ferry'], behavesAs: 'v3', content: '@@depth 1\nIt floats.' }];
  const { reworded } = await effectsOf(entries, { content: '@@depth 1\nIt sinks.' }, chatOf('A ferry!'));
  expect(reworded).toEqual([2]);
});

test("giving one entry a roll does not change another's roll", async () => {
  const entries = [
    { constant: true, title_memo: 'Edited' },
    { constant: true, title_memo: 'Other', useProbability: true, probability: 50 },
  ];
  const { changed } = await effectsOf(
    entries,
    { useProbability: true, probability: 50 },
    chatOf(...'abcdefghijklmnop'),
  );
  expect(new Set(changed.flatMap(({ gained, lost }) => [...gained, ...lost]))).toEqual(new Set(['Edited']));
});

test('the tokenizer is asked once, and its rate holds for every text', async () => {
  const countTokens = vi.fn(async (text) => text.length / 2);
  const count = await countingByRate([{ book: aBook([{ content: 'It floats.' }]), tier: 'global' }], countTokens);
  expect([await count('a'.repeat(100)), await count('ab')]).toEqual([50, 1]);
  expect(countTokens).toHaveBeenCalledOnce();
});
