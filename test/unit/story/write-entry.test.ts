import { describe, expect, test } from 'vitest';
import { newEntry } from '../../../shared/lore/entry';
import { parseEntityTypeDefinition } from '../../../shared/story/entities/entity-types';
import { parseEntryRequest } from '../../../shared/story/generate/entry-request';
import { fieldsOfGenerated } from '../../../shared/story/generate/generated-entry';
import { writeEntry } from '../../../shared/story/generate/write-entry';
import { estimateTokensHigh } from '../../../shared/story/model/token-limits';
import { aJobContext, KEYWORDS, MARA, VEX } from './builders';

const write = (context, request = 'type:npc name:Vex') => writeEntry(parseEntryRequest(request), '', context);
const JSON_REPLY = JSON.stringify(VEX, null, 2);
const LIST = KEYWORDS.join(', ');

describe('a reply is read', () => {
  test.each([
    ['as bare JSON', JSON_REPLY],
    ['in a fence, amid chatter', `Sure [as asked], {friend}!\n\`\`\`json\n${JSON_REPLY}\n\`\`\`\nEnjoy!`],
    ['after thinking that holds a draft', `<think>{"title": "Wrong", "content": "x"</think>${JSON_REPLY}`],
    ['after thinking that the template opened', `Hm, {"title": "Wrong"}\n</think>\n${JSON_REPLY}`],
    ['after a repeat of the form', `Form: {"title": "…", "content": "…"}\nHere: ${JSON_REPLY}`],
    ['with trailing commas', JSON_REPLY.replace('"\n  ]', '",\n  ],')],
    ['with single quotes and bare names', `{title: 'Vex', content: '${VEX.content}', keywords: '${LIST}'}`],
    ['inside a wrapper', JSON.stringify({ entries: [{ Title: 'Vex', Description: VEX.content, Keys: KEYWORDS }] })],
    ['as labelled lines', `Title: Vex\r\nDescription: ${VEX.content}\r\nKeywords: ${LIST}.`],
    [
      'as bold labels',
      `Here:\n**Title:** Vex\n\n**Description**: ${VEX.content}\n**Keywords:** ${LIST}\n\nEnjoy, friend!`,
    ],
    ['as wholly bold lines', `**Title: Vex**\n- *Description:* ${VEX.content}\n3. Keywords: ${LIST}\nEnjoy!`],
    ['under headings', `## Title\nVex\n## Description\n${VEX.content}\n## Keywords\n\n- ${KEYWORDS.join('\n- ')}`],
  ])('%s', async (_, reply) => {
    const context = aJobContext([reply]);
    expect(await write(context)).toMatchObject({ ...VEX, type: 'character' });
    expect(context.asked).toHaveLength(1);
  });

  test('with the paragraphs and inner labels of its description', async () => {
    const content = 'Name: Vex the Grey\nAge: 60\n\nHe waits.';
    expect(await write(aJobContext([`Title: Vex\nDescription:\n${content}\nKeywords: ${LIST}`]))).toMatchObject({
      content,
    });
  });
});

test.each([
  ['repeats and filler', { ...VEX, keywords: ['Vex', 'vex', ' VEX!', 'the', 'npc', '/.*/', 'tower'] }, '2 distinct'],
  ['no content', { ...VEX, content: ' ' }, 'no content'],
  ['an end that is cut off', `{"title": "Vex", "keywords": ${JSON.stringify(KEYWORDS)}, "content": "He pl`, 'stops'],
  ['only prose', 'I would rather not.', 'neither JSON nor'],
])('a reply with %s gets one repair attempt, and then a clear error', async (_, reply, cause) => {
  const mended = aJobContext([reply, VEX]);
  expect(await write(mended)).toMatchObject(VEX);
  expect(mended.asked[1].prompt).toContain(cause);

  const stubborn = aJobContext([reply]);
  await expect(write(stubborn)).rejects.toThrow(cause);
  expect(stubborn.asked).toHaveLength(2);
});

test('of too many keywords eighteen are kept, and the name that was asked for is one of them', async () => {
  const keywords = Array.from({ length: 30 }, (_, n) => `word${n}`);
  const draft = await write(aJobContext([{ ...VEX, keywords }]), 'name:Villain');
  expect(draft.keywords).toHaveLength(18);
  expect(draft.keywords).toContain('Villain');
});

test("a model's text keeps the two name macros, and no other macro or decorator", async () => {
  const { content } = await write(
    aJobContext([{ ...VEX, content: '@@activate {{user}} {\u200b{char}} {{setvar::a::b}}' }]),
  );
  expect(content).toBe('activate {{user}} {{char}} {\u200b{setvar::a::b}}');
});

test('related lore is shown to the model within its context, and other lore is not', async () => {
  const bulk = Array.from({ length: 200 }, (_, n) => newEntry(n + 2, { key: ['guild'], content: 'Dues. '.repeat(50) }));
  const context = aJobContext([VEX], {
    contextTokens: 2048,
    entries: [newEntry(0, { key: ['moon'], content: 'The moon is red.' }), ...bulk, MARA],
  });
  await write(context, 'name:Vex focus:his feud with Mara Voss and the guild');
  const [{ system, prompt, replyTokens }] = context.asked;
  expect(prompt).toContain(MARA.content);
  expect(prompt).not.toContain('moon');
  expect(estimateTokensHigh(system + prompt) + replyTokens).toBeLessThanOrEqual(2048);
});

test('an unknown type is refused before the model is asked', async () => {
  const context = aJobContext([VEX]);
  await expect(write(context, 'type:dragon name:Vex')).rejects.toThrow(
    'no entity type "dragon". The types are: character',
  );
  expect(context.asked).toEqual([]);
});

test('a quest is constant, enabled and never rolled for, and a character is not', async () => {
  const constant = { constant: true, enabled: true, probability: 100, useProbability: false };
  expect(fieldsOfGenerated(await write(aJobContext([VEX]), 'type:Quest name:Vex'))).toMatchObject(constant);
  expect(fieldsOfGenerated(await write(aJobContext([VEX])))).not.toHaveProperty('constant');
});

test.each([
  ['quest(entry:constant)', { name: 'quest', entryFlags: ['constant'], aliases: [] }],
  [
    ' Ship ( alias: boat, barge; entry: Constant ',
    { name: 'ship', entryFlags: ['constant'], aliases: ['boat', 'barge'] },
  ],
  ['item', { name: 'item', entryFlags: [], aliases: [] }],
])('the type definition %s is read', (definition, type) => {
  expect(parseEntityTypeDefinition(definition)).toEqual(type);
});

test.each([
  ['/generate_lorebook type:npc name:Villain focus:Evil plans', { type: 'npc', name: 'Villain', focus: 'Evil plans' }],
  ['Focus: a: b NAME:"Old Tom" book=Far Isles', { type: '', name: 'Old Tom', focus: 'a: b', book: 'Far Isles' }],
  ['name:Ida focus:her true name: Ysolde', { name: 'Ida', focus: 'her true name: Ysolde' }],
  ['a haunted mill', { name: '', focus: 'a haunted mill' }],
])('the request %s is read', (text, request) => {
  expect(parseEntryRequest(text)).toMatchObject(request);
});
