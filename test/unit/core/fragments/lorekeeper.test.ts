import { expect, test } from 'vitest';
import { routes } from '../../../../shared/contract/routes';
import { aFragmentWorld, indexes } from './fragment-world';

const LINES = [
  'The ferryman Odrun stole the bell.',
  'Rain.',
  'Snow.',
  'Hail.',
  'Fog.',
  'Old Odrun lives in a mill.',
  'Wind.',
  'The crown lies in a well.',
];

async function aLorekeeper() {
  const library = await aFragmentWorld();
  const fragment = await library.note(LINES, { title: 'Ledger' });
  await library.turn(fragment);
  return {
    ...library,
    fragment,
    answer: ({ exchange }, answer) => library.call(routes.answerExchange, { params: exchange, body: { answer } }),
    questions: async (world = library.world) =>
      (await library.call(routes.getConversation, world)).map(({ question }) => question),
  };
}

test('a question gets a prompt from revealed passages, and its answer is kept for that campaign alone', async () => {
  const { ask, answer, questions, world } = await aLorekeeper();
  const asked = await ask('Who stole the bell?');
  expect(asked.prompt.system).toContain('Your knowledge of Ledger is partial');
  expect(asked.prompt.user).toContain('[1] Ledger (partial, 37%)\n> The ferryman Odrun');
  expect(await answer(asked, 'Odrun [1].')).toMatchObject({
    answer: 'Odrun [1].',
    sources: [{ index: 0, cited: true }],
  });
  expect(await questions()).toEqual(['Who stole the bell?']);
  expect(await questions({ ...world, query: {} })).toEqual([]);
});

test('where nothing revealed fits, the Lorekeeper senses something for as long as anything is sealed', async () => {
  const { ask, open, fragment } = await aLorekeeper();
  const sensed = { prompt: null, exchange: { answer: 'I sense something, but cannot read it yet.', sources: [] } };
  expect(await ask('Where is the crown?')).toMatchObject(sensed);
  expect(await ask('What is a zeppelin?')).toMatchObject(sensed);
  await open(fragment);
  expect(await ask('What is a zeppelin?')).toMatchObject({ prompt: null, exchange: { outcome: 'unknown' } });
});

test.each([
  ['Who stole the golden apples from the orchard?', 'sensed'],
  ['Why did Hyacinth steal the bell?', 'sensed'],
  ['How is Odrun related to Mara?', 'sensed'],
  ['Who took the bell?', 'found'],
  ['Who pinched the bell?', 'found'],
  ['Was Odrun ever caught, tried or punished by the magistrates?', 'found'],
  ['was odrun ever caught, tried or punished by the magistrates', 'found'],
  ['Tell me, Lorekeeper, who stole the bell?', 'found'],
])('with only the theft of the bell revealed, the outcome of "%s" is %s', async (question, outcome) => {
  const { ask, search } = await aLorekeeper();
  expect((await ask(question)).exchange.outcome).toBe(outcome);
  expect(indexes(await search(question))).toEqual([0]);
});

test('a question that names a fragment gets what is open of it', async () => {
  const { ask } = await aLorekeeper();
  expect(indexes((await ask('Give me the gist of the ledger.')).exchange.sources)).toEqual([0, 1, 2]);
});

test('a follow-up finds the passages about whom the last answer named, and its prompt has the conversation', async () => {
  const { ask, answer, open, fragment } = await aLorekeeper();
  await open(fragment);
  await answer(await ask('Who stole the bell?'), 'It was Odrun [1].');
  const { exchange, prompt } = await ask('Where is his home?');
  expect(indexes(exchange.sources)).toEqual([0, 5]);
  expect(prompt.user).toContain('Seeker: Who stole the bell?\nLorekeeper: It was Odrun');
});

test('a reseal hides the answers that drew on the text, and later ones that had seen them, until it is open again', async () => {
  const { ask, answer, openNote, reseal, turn, fragment, questions } = await aLorekeeper();
  await openNote(['The heron waits.']);
  await ask('Heron?');
  const pending = await ask('Bell?');
  await ask('Heron, again?');
  await reseal(fragment);
  expect(await questions()).toEqual(['Heron?']);
  await expect(answer(pending, 'Odrun.')).rejects.toThrow(/sealed again/);
  await turn(fragment);
  expect(await questions()).toEqual(['Heron?', 'Bell?', 'Heron, again?']);
});

test('an exchange can be deleted, and the conversation cleared', async () => {
  const { ask, call, world, questions } = await aLorekeeper();
  const { exchange } = await ask('Bell?');
  await ask('Rain?');
  await call(routes.deleteExchange, { params: exchange });
  expect(await questions()).toEqual(['Rain?']);
  await call(routes.clearConversation, world);
  expect(await questions()).toEqual([]);
});
