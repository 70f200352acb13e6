import { expect, test, vi } from 'vitest';
import { generateFromCommand } from '../../../client-extension/features/story/generate/generate';
import { routes } from '../../../shared/contract/routes';
import { MARA, VEX } from './builders';
import { aCampaignChat } from './campaign-chat';

vi.mock('../../../client-extension/host/models/ask-model', () => import('../../support/fake-ask-model'));

const DEATH = { title: 'Mara Voss', content: 'Mara drowned.', outdated: ['She is alive and well.'] };
const DEAD = 'Mara Voss runs the ferry. She owes the guild.\nMara drowned.';

async function aChatWithMara() {
  const played = await aCampaignChat();
  const { tracker, asked, questions } = played;
  const mara = await played.addCanon(MARA);
  return {
    ...played,
    mara,
    async generate(command, answer, options = {}) {
      const asking = asked(questions.length + 1);
      const generating = generateFromCommand(tracker, command, options);
      (await asking).answer(answer);
      return generating;
    },
  };
}

test('a known subject is amended for the campaign, and the amendment rewinds with its message', async () => {
  const { chat, generate, texts, questions, mara } = await aChatWithMara();
  chat.push({ name: 'Marlow', mes: 'Mara goes under.' });
  expect(await generate('name:Mara focus:Her fate', DEATH)).toBe(String(mara.uid));
  expect(questions[0].prompt).toMatch(/She is alive and well.*Mara goes under.*Her fate/s);
  expect(await texts()).toEqual([DEAD]);
  chat.pop();
  expect(await texts()).toEqual([MARA.content]);
});

test('a subject that turns out to be known once the model names it is amended too', async () => {
  const { generate, texts } = await aChatWithMara();
  await generate('focus:Whoever rows', { ...VEX, title: 'Mara Voss', content: 'Mara sings.' });
  expect(await texts()).toEqual([`${MARA.content}\nMara sings.`]);
});

test('the same command twice, or twice at once, makes one entry', async () => {
  const { tracker, asked, generate, texts, toasts } = await aChatWithMara();
  const slower = generateFromCommand(tracker, 'name:Vex');
  const question = await asked(1);
  const uid = await generate('name:Vex', VEX);
  question.answer(VEX);
  expect([await slower, await generate('name:Vex', VEX)]).toEqual([uid, uid]);
  expect(await texts()).toEqual([MARA.content, VEX.content]);
  expect(toasts.at(-1)).toContain('nothing to add');
});

test('in a named book the entry itself is amended, and a subject of another book is new there', async () => {
  const { call, generate, mara } = await aChatWithMara();
  const textsIn = async (uuid) => (await call(routes.listEntries, { params: { uuid } })).map(({ content }) => content);
  await generate('name:Mara book:Canon', DEATH);
  expect(await textsIn(mara.book)).toEqual([DEAD]);
  const { uuid } = await call(routes.createBook, { body: { name: 'Other' } });
  await generate('name:Mara book:Other', { ...VEX, title: 'Mara Voss' });
  expect(await textsIn(uuid)).toEqual([VEX.content]);
});

test('a separate entry is added when the user asks for one', async () => {
  const { generate, texts } = await aChatWithMara();
  await generate('name:Mara', { ...VEX, title: 'Mara Voss' }, { separate: true });
  expect(await texts()).toEqual([MARA.content, VEX.content]);
});
