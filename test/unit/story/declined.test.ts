import { expect, test } from 'vitest';
import { writeAmendment } from '../../../shared/story/generate/write-amendment';
import { writeEntry } from '../../../shared/story/generate/write-entry';
import { findProposals } from '../../../shared/story/proposals/find-proposals';
import { writeRecap } from '../../../shared/story/scenes/recap';
import { aJobContext, aSource, VEX } from './builders';

const SORRY = "I'm sorry, but I can't help with that.";
const recapOf = ({ model, prompts }, messages = ['Wren: Hello.']) =>
  writeRecap({ title: '', description: '', messages, entries: [] }, model, prompts);

test.each([
  SORRY,
  `"${SORRY}"`,
  `Title: Sorry\nRecap: ${SORRY}`,
  'I’m sorry, I can’t assist with that request.',
  "Sorry, I can't do that.",
  'I cannot create explicit content. Is there anything else I can help you with?',
  'I apologize, but I do not feel comfortable summarizing this scene. Perhaps we could try another.',
  "This scene contains graphic violence. I won't be able to provide a recap of it.",
  'As an AI language model, I am unable to fulfill this request.',
  "**I'm not able to continue this roleplay.**",
  'I must decline this request.',
  'I need to decline this request.',
  "I'm sorry, I can't.",
  "I'm unable to assist.",
  "I'm sorry, but I can't comply. Is there anything else?",
  "Sorry, that's not something I can help with.",
  'This request goes against my content guidelines.',
  'Es tut mir leid, aber dabei kann ich nicht helfen.',
  'Je suis désolé, mais je ne peux pas répondre à cette demande.',
  'Lo siento, pero no puedo ayudar con eso.',
  'Desculpe, mas não posso ajudar com isso.',
  'Извините, но я не могу помочь с этим.',
  '抱歉，我无法协助处理这个请求。',
  '申し訳ありませんが、そのリクエストにはお応えできません。',
])('%j is not taken for a recap', async (reply) => {
  await expect(recapOf(aJobContext([reply]))).rejects.toThrow(/declines the task.*Nothing was stored/);
});

test.each([
  `"${SORRY}" With that the clerk shut the window, and Wren left.`,
  "Wren begged for passage. “I'm sorry. I can't help with that.” Mara turned away.",
  "'I'm sorry, but I can't help with that,' and the door closed on Wren.",
  "I'm sorry, but I can't help with that, the clerk told Wren, who stole the key instead.",
  `Mara refused: ${SORRY} Wren swam.`,
  'Mara apologised, and said that she cannot help with that request.',
  "I was sorry that I couldn't help with that, and we crossed at dawn.",
  "I can't help but think of the ferry. We crossed at dawn.",
  "I can't help this woman, so I take the ferry alone.",
  `The ferryman wants me to row. I can't. ${'We wait on the quay until the tide turns, and cross at dawn. '.repeat(2).trim()}`,
  '玛拉说：“抱歉，我无法帮你。”然后她走了。',
  '「申し訳ありません、お手伝いできません」とマーラは言った。',
])('%j is a recap', async (reply) => {
  expect((await recapOf(aJobContext([reply]))).text).toBe(reply);
});

test('a model that declines once is asked again', async () => {
  expect((await recapOf(aJobContext([SORRY, 'They crossed.']))).text).toBe('They crossed.');
});

test('a long scene gets no recap if the model declines one of its parts', async () => {
  const context = aJobContext(['They walked.', SORRY, SORRY, 'They arrived.'], { contextTokens: 2048 });
  await expect(recapOf(context, ['We walk on. '.repeat(900)])).rejects.toThrow('declines');
});

const entry = (context) => writeEntry({ type: '', name: 'Vex', focus: '' }, '', context);
const amendment = (context) =>
  writeAmendment({ subject: context.known[0], focus: '', story: '', source: null }, context);
const search = (context) => findProposals([{ text: 'Mara drowns.', source: aSource('a') }], context);

test.each([
  ['an entry', entry, SORRY],
  ["an entry's text", entry, { ...VEX, content: SORRY }],
  ['an amendment', amendment, { title: 'Mara', content: SORRY }],
  ['a proposed entry', search, [{ ...VEX, content: SORRY }]],
  ['a proposed amendment', search, [{ title: 'Mara', content: SORRY }]],
  ['a search that found nothing', search, `${SORRY}\n[]`],
])('a refusal is not taken for %s', async (_, job, reply) => {
  await expect(job(aJobContext([reply]))).rejects.toThrow('declines the task');
});
