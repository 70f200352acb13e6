import { beforeEach, expect, test, vi } from 'vitest';
import { chatHistoryOf, textHistoryOf } from '../../../client-extension/host/prompt/built-history';
import { withChatIndexes } from '../../../client-extension/host/prompt/prepared-chat';

beforeEach(() => {
  const context = {
    chatMetadata: {},
    extensionSettings: {},
    powerUserSettings: { instruct: { enabled: true, user_alignment_message: 'Begin.' } },
    isToolCallingSupported: () => true,
    substituteParams: (text) => text.replaceAll('{{user}}', 'Wren'),
  };
  vi.stubGlobal('SillyTavern', { getContext: () => context });
  vi.stubGlobal('document', { querySelector: () => null });
});

const wren = (mes) => ({ name: 'Wren', is_user: true, mes });
const marlow = (mes, fields = {}) => ({ name: 'Marlow', mes, ...fields });
const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const system = (content) => ({ role: 'system', content });

/** The chat as SillyTavern prepares it: without hidden messages, and numbered. */
const prepare = (chat) =>
  chat.filter((one) => !one.is_system || one.extra?.tool_invocations).map((one, index) => ({ ...one, index }));

function chatCutAt(start, chat, prompt) {
  const history = chatHistoryOf(prompt, withChatIndexes(prepare(chat), chat));
  history.startAt(start);
  return { fitting: history.messages.map(({ index }) => index), lastWithoutRoom: history.lastWithoutRoom, prompt };
}

test('a cut takes out messages only, whether they hold macros, names or pictures, and counts hidden ones', () => {
  const chat = [
    marlow('Old.'),
    marlow('Hidden.', { is_system: true }),
    marlow('Hi, {{user}}.'),
    wren('Look.'),
    marlow('Oh.'),
    wren('Yes.'),
  ];
  const picture = user([{ text: 'Look.' }, { image_url: {} }]);
  const prompt = [
    system('Main.'),
    assistant('Hi, Wren.'),
    user('Deep lore.'),
    picture,
    assistant('Marlow: Oh.'),
    user('Yes.'),
  ];
  expect(chatCutAt(4, chat, prompt)).toEqual({
    fitting: [2, 3, 4, 5],
    lastWithoutRoom: 0,
    prompt: [system('Main.'), user('Deep lore.'), assistant('Marlow: Oh.'), user('Yes.')],
  });
});

test('a tool call leaves together with its results', () => {
  const chat = [
    wren('Roll.'),
    marlow('Rolled', { is_system: true, extra: { tool_invocations: [{}] } }),
    marlow('Six.'),
  ];
  const result = { role: 'tool', content: '6' };
  const prompt = () => [
    user('Roll.'),
    { role: 'assistant', tool_calls: [{}] },
    result,
    { ...result },
    assistant('Six.'),
  ];
  expect(chatCutAt(1, chat, prompt()).prompt).toEqual(prompt().slice(1));
  expect(chatCutAt(2, chat, prompt()).prompt).toEqual([assistant('Six.')]);
});

test('an injection that repeats an earlier message is not taken for it', () => {
  const chat = [wren('Go on.'), marlow('Aye.'), wren('Why?'), marlow('Aye.')];
  const prompt = [user('Go on.'), assistant('Aye.'), user('Why?'), assistant('Aye.'), user('Go on.')];
  expect(chatCutAt(2, chat, prompt).prompt).toEqual([user('Why?'), assistant('Aye.'), user('Go on.')]);
});

const narrator = (mes) => ({ name: 'System', mes, extra: { type: 'narrator' } });

test("the narrator's messages are found and cut where they are squashed together, or into other system text", () => {
  const chat = [narrator('Dusk.'), narrator('Rain.'), wren('Hi.'), narrator('Night.'), marlow('Oh.')];
  const prompt = () => [system('Dusk.\nRain.'), user('Hi.'), system('Deep lore.\nNight.'), assistant('Oh.')];
  expect(chatCutAt(0, chat, prompt())).toEqual({ fitting: [0, 1, 2, 3, 4], lastWithoutRoom: -1, prompt: prompt() });
  expect(chatCutAt(1, chat, prompt()).prompt).toEqual([system('Rain.'), ...prompt().slice(1)]);
  expect(chatCutAt(4, chat, prompt()).prompt).toEqual([system('Deep lore.'), assistant('Oh.')]);
});

test('a long run of messages that another extension leaves out is not taken for the end of the context', () => {
  const ignored = Array.from({ length: 40 }, () => marlow('Summed up.', { extra: { [Symbol.for('ignore')]: true } }));
  const cut = chatCutAt(0, [wren('Hi.'), ...ignored, wren('Bye.')], [user('Hi.'), user('Bye.')]);
  expect(cut).toMatchObject({ fitting: [0, 41], lastWithoutRoom: -1 });
});

test('a message that is being continued stays, though it stands after the moved lore or behind a prefill', () => {
  const chat = [wren('Hi.'), marlow('Aye.'), wren('Why?'), marlow('Because')];
  for (const continued of [assistant('Because'), assistant('Prefill.\n\nBecause')]) {
    const kept = [user('Why?'), system('Lore.'), continued];
    expect(chatCutAt(2, chat, [user('Hi.'), assistant('Aye.'), ...kept]).prompt).toEqual(kept);
  }
});

const TEXT_CHAT = [wren('One.'), marlow('Two.'), wren('Three.'), marlow('Four.'), wren('Five.')];
const items = (...texts) => texts.map((message) => ({ message }));

function textHistory(finalMesSend) {
  const prepared = [{ mes: 'Deep lore.' }, ...prepare(TEXT_CHAT), { mes: 'Post-history.' }];
  return textHistoryOf({ finalMesSend, mesExmString: '' }, withChatIndexes(prepared, TEXT_CHAT), false);
}

test("a text prompt keeps its injections, and loses the filler once it starts with the user's message", () => {
  const sent = items(
    'Wren: Begin.',
    'Deep lore.',
    'Marlow: Two.',
    'Wren: Three.',
    'Marlow: Four.',
    'Wren: Five.',
    'Post-history.',
  );
  textHistory(sent).startAt(2);
  expect(sent).toEqual(items('Deep lore.', 'Wren: Three.', 'Marlow: Four.', 'Wren: Five.', 'Post-history.'));
});

test('a text prompt that continues a message is cut, though that message is not among its items', () => {
  const finalMesSend = items('Wren: One.', 'Marlow: Two.', 'Wren: Three.', 'Marlow: Four.');
  textHistoryOf({ finalMesSend, mesExmString: '' }, withChatIndexes(prepare(TEXT_CHAT), TEXT_CHAT), true).startAt(2);
  expect(finalMesSend).toEqual(items('Wren: Three.', 'Marlow: Four.'));
});

test('a text prompt whose messages cannot all be told apart is not cut', () => {
  expect(
    textHistory(items('Marlow: Two.', 'Wren: Three.', 'Marlow: Reworded.', 'Wren: Five.', 'Post-history.')),
  ).toBeUndefined();
});

test('a message is cut though its macro gave another text in the prompt', () => {
  const chat = [marlow('It is {{random::wet::dry}} today.'), wren('{{roll:d6}} pips.'), marlow('Oh.')];
  const kept = [system('It is late.'), user('Lore of pips. More.'), assistant('Oh.')];
  const prompt = [kept[0], assistant('Marlow: It is wet today.'), user('4 pips.'), ...kept.slice(1)];
  expect(chatCutAt(2, chat, prompt)).toEqual({ fitting: [0, 1, 2], lastWithoutRoom: -1, prompt: kept });
});

test('the main prompt is not taken for a message with a macro that had no room', () => {
  const prompt = () => [system('Write a story.'), user('Hi.')];
  expect(chatCutAt(1, [marlow('{{random::A::No}} story.'), wren('Hi.')], prompt()).prompt).toEqual(prompt());
});
