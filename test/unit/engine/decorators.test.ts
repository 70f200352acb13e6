import { describe, expect, test } from 'vitest';
import { parseDecorators, readDecoratorLines } from '../../../shared/engine/decorators/parse-decorators';
import { withoutDecorators } from '../../../shared/engine/decorators/remove-decorators';
import { tryEntry } from '../../../shared/engine/explain/try-entry';
import { hopelessRoll } from '../../../shared/engine/explain/why-not';
import { historyOf } from '../../../shared/record/chat-history';
import { reviveRecords } from '../../../shared/record/maintenance';
import { aBook, aHostBook, anInput, fired, somePorts } from '../../support/engine';
import { PlayedChat } from '../../support/played-chat';

const entryOf =
  (behavesAs) =>
  (lines, fields = {}) => ({ behavesAs, key: ['ferry'], content: `${lines}\nA bell.`, ...fields });
const [risu, v3, host] = ['risuai', 'v3', 'sillytavern'].map(entryOf);
const constant = { constant: true, key: [] };

describe('reading decorators', () => {
  test.each([
    [v3('@@depth 2\r\n@@role user\r\n\r'), { depth: 2, role: 'user' }],
    [risu('\n  @@scan_depth  3 '), { scan_depth: 3 }],
    [v3('@@unheard_of\n@@@depth deep\n@@@instruct_depth 9\n@@@depth 1\n@@@role user'), { depth: 1 }],
    [v3('@@@role user\n@@constructor\n@@activate_only_every 0'), {}],
    [risu('@@@end'), { end: true }],
    [v3('@@additional_keys a, b,\n@@additional_keys c'), { additional_keys: [['a', 'b'], ['c']] }],
    [v3('@@depth 1\n@@depth 2\n@@activate\n@@dont_activate'), { depth: 1, activate: true }],
    [risu('@@depth 1\n@@depth 2\n@@activate\n@@dont_activate'), { depth: 2, dont_activate: true }],
    [v3('@@position scenario\n@@depth 2'), { position: 'scenario' }],
    [risu('@@position scenario\n@@depth 2'), { depth: 2 }],
    [risu('@@dont_activate_after_match\n@@activate'), { activate: true }],
    [risu('@@is_user_icon Wren\n@@@is_greeting 1'), { is_greeting: 1 }],
    [host('@@depth 2\n@@@activate\n@@dont_activate'), { activate: true }],
  ])('%j gives %j', (entry, decorators) => {
    const parsed = parseDecorators(entry);
    expect([parsed.decorators, parsed.body]).toEqual([decorators, 'A bell.']);
  });

  test('says what became of each line', () => {
    const { lines } = readDecoratorLines(v3('@@x\n@@@role cook\n@@@depth 1\n@@@end 1\n@@depth 2\n@@instruct_depth 1'));
    expect(lines.map(({ status }) => status).join(' ')).toBe('unknown invalid applied spare overruled ignored');
  });

  test('a line is removed with its fallbacks, and nothing in the text is', () => {
    const content = '@@x\r\n@@exclude_keys a\r\n@@@depth 1\r\n@@exclude_keys_all b\r\nText\n@@exclude_keys c';
    expect(withoutDecorators(content, 'exclude_keys')).toBe('@@x\r\n@@exclude_keys_all b\r\nText\n@@exclude_keys c');
  });
});

describe.each([
  ['sillytavern', aHostBook],
  ['roleforge', aBook],
])('in one scan under %s rules', (_, bookOf) => {
  test.each([
    [risu('@@additional_keys dusk,dawn'), 'The ferry at dawn.', true],
    [risu('@@additional_keys dusk,dawn'), 'At dawn.', false],
    [risu('@@additional_keys dusk\n@@additional_keys toll'), 'The ferry at dusk.', false],
    [risu('@@exclude_keys fog,storm'), 'The ferry, in a storm.', false],
    [risu('@@exclude_keys_all fog,storm'), 'The ferry, in a storm.', true],
    [risu('@@exclude_keys_all fog,storm'), 'The ferry, in fog and storm.', false],
    [risu('@@exclude_keys storm', constant), 'A storm.', true],
    [v3('@@exclude_keys storm', constant), 'A storm.', false],
    [v3('@@additional_keys storm', constant), 'A storm.', true],
    [v3('@@exclude_keys storm', { key: ['/ferry/'] }), 'The ferry, in a storm.', true],
    [host('@@exclude_keys storm'), 'The ferry, in a storm.', true],
    [risu('@@scan_depth 1', { depth: 5 }), ['The ferry.', 'So.'], false],
    [risu('@@scan_depth 7'), ['The ferry.', ...Array(6).fill('So.')], true],
    [risu('@@probability 40'), 'The ferry.', false],
    [risu('@@probability 60', { useProbability: true, probability: 1 }), 'The ferry.', true],
    [risu('@@probability 0\n@@is_greeting 5\n@@activate'), 'So.', true],
    [host('@@activate', { useProbability: true, probability: 1 }), 'So.', false],
    [risu('@@is_greeting 1'), 'The ferry.', true],
    [risu('@@is_greeting 0'), 'The ferry.', false],
    [v3('@@is_user_icon wren'), 'The ferry.', true],
    [v3('@@is_user_icon Odo'), 'The ferry.', false],
  ])('%j on %j: %s', async (entry, messages, fires) => {
    expect(await fired(bookOf([entry]), messages, { greeting: 1, personaName: 'Wren' })).toEqual(fires ? [0] : []);
  });

  const bell = (lines = '') => risu(lines, { key: ['bell'] });

  test.each([
    ['by default', true, [risu(''), bell()], [0, 1]],
    ['not from @@unrecursive', true, [risu('@@unrecursive'), bell()], [0]],
    ['not to @@no_recursive_search', true, [risu(''), bell('@@no_recursive_search')], [0]],
    ['from @@recursive while it is off', false, [risu('@@recursive'), bell()], [0, 1]],
    ['even then not to @@no_recursive_search', false, [risu('@@recursive'), bell('@@no_recursive_search')], [0]],
    ['then from no other entry', false, [risu('', { content: '@@recursive\nOars.' }), risu(''), bell()], [0, 1]],
    ["then not to SillyTavern's entries", false, [risu('@@recursive'), host('', { key: ['bell'] })], [0]],
  ])('recursion goes %s', async (_, recursive, entries, uids) => {
    expect(await fired(bookOf(entries, { recursive_scanning: recursive }), 'The ferry.')).toEqual(uids);
    expect(await fired(aHostBook(entries), 'The ferry.', { settings: { recursive } })).toEqual(uids);
  });
});

describe('along a chat', () => {
  const chatWith = (...entries) => new PlayedChat(aHostBook(entries));

  test.each([
    [risu('@@activate_only_after 4'), [false, true, true, true]],
    [risu('@@activate_only_every 4'), [false, true, false, true]],
    [v3('@@activate_only_after 4'), [false, false, false, true]],
    [v3('@@activate_only_every 3'), [false, false, true, false]],
    [v3('@@dont_activate_after_match'), [true, false, false, false]],
    [risu('@@activate\n@@dont_activate_after_match'), [true, false, false, false]],
  ])('%j is in these of four replies: %j', async (entry, presence) => {
    expect(await chatWith(entry).presence(Array(4).fill('The ferry.'))).toEqual(presence);
  });

  test('hidden messages count, and notices and the reply being continued do not', () => {
    const messages = [{}, { is_user: true, is_system: true }, { is_system: true }, { extra: { type: 'comment' } }, {}];
    expect(historyOf(messages, 'continue')).toMatchObject({ greetings: 1, userMessages: 1, replies: 1 });
  });

  test('an entry that fires once is in every swipe and continue of its reply, and is back when that is deleted', async () => {
    const chat = chatWith(risu('@@dont_activate_after_match', { depth: 2 }));
    expect([await chat.say('The ferry.'), await chat.swipe(), await chat.continue()]).toEqual([[0], [0], [0]]);
    expect([await chat.say('The ferry.'), await chat.continue()]).toEqual([[], []]);
    chat.messages.splice(2, 1);
    expect(await chat.say('The ferry.')).toEqual([0]);
  });

  test('a kept entry outlasts the detail of its record and a reload, and needs no second roll', async () => {
    const chat = chatWith(risu('@@keep_activate_after_match'));
    expect([await chat.say('So.'), await chat.say('The ferry.'), await chat.continue()]).toEqual([[], [0], [0]]);
    chat.book.put({ ...chat.book.get(0).entry, useProbability: true, probability: 1 });
    await chat.presence(Array(22).fill('So.'));
    const reloaded = chat.copy();
    expect(await reloaded.say('So.')).toEqual([0]);
    expect(reloaded.record.entries[0].cause).toEqual({ reason: 'kept' });
    reloaded.messages.splice(4, 1);
    expect(await reloaded.say('So.')).toEqual([]);
  });

  test('@@dont_activate stops a V3 entry that is being kept', async () => {
    const chat = chatWith(v3('@@keep_activate_after_match'));
    expect(await chat.say('The ferry.')).toEqual([0]);
    chat.book.put({ ...chat.book.get(0).entry, ...v3('@@dont_activate\n@@keep_activate_after_match') });
    expect(await chat.say('So.')).toEqual([]);
  });

  test.each([['x'], [[null]], [{}]])('a record whose matches were mangled to %j is repaired', async (matched) => {
    const chat = chatWith(risu('@@dont_activate_after_match', constant));
    await chat.say('So.');
    chat.messages[2].extra.roleforge.matched = matched;
    reviveRecords(chat.messages);
    expect(chat.record.matched ?? []).toEqual([]);
  });
});

test('“Try it” tests the keys of decorators, and not their conditions on the chat', async () => {
  const book = aHostBook([risu('@@activate_only_after 9\n@@exclude_keys storm')]);
  const input = anInput([], '', { history: historyOf([], 'normal') });
  const tried = (text) => tryEntry(book.label, book.get(0).entry, text, { input, ports: somePorts() });
  expect((await tried('The ferry.')).active).toBe(true);
  expect((await tried('The ferry, in a storm.')).rejection).toMatchObject({ found: ['storm'] });
});

test('“Why not?” blames a chance of 0 beside @@activate only where that still rolls', () => {
  const lostRolls = [host, v3, risu].map((behaving) => {
    const entry = behaving('@@activate', { useProbability: true, probability: 0 });
    return hopelessRoll({ entry, decorators: parseDecorators(entry).decorators }).length;
  });
  expect(lostRolls).toEqual([1, 0, 0]);
});
