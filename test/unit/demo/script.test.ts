// Each task goes through RoleForge's own prompt and its own reader, so that a change to either shows here.
import { mapValues } from 'lodash-es';
import { expect, test } from 'vitest';
import { answer } from '../../../demo/script/answer';
import { LABEL } from '../../../demo/script/label';
import { routes } from '../../../shared/contract/routes';
import { draftPart } from '../../../shared/fragments/lorebook/model-entries';
import { suggestedWords } from '../../../shared/fragments/lorekeeper';
import { extractionPrompt, parseExtraction } from '../../../shared/fragments/map/extraction';
import { memoryText } from '../../../shared/memory/memory-text';
import { parseEntryRequest } from '../../../shared/story/generate/entry-request';
import { writeAmendment } from '../../../shared/story/generate/write-amendment';
import { writeEntry } from '../../../shared/story/generate/write-entry';
import { findProposals } from '../../../shared/story/proposals/find-proposals';
import { writeChapter, writeRecap } from '../../../shared/story/scenes/recap';
import { startCore } from '../../support/core/start-core';
import { aSource } from '../story/builders';
import { ask, reply, scriptedJob } from './script';

const SCENE = [
  'Wren: Who is that by the fire?',
  'Marlow: *A pedlar named Ilsa Korrin is drying her boots. Ilsa Korrin sells maps of Dunmarrow.* "Do you want soup?"',
  'Wren: I ask about the ferry.',
  'Marlow: *Mara Voss no longer runs the ferry.*\n\n> This storyteller is a script, not a model.\n> Lore that reached it: Zanzibar Quoll.',
];
const aScene = (messages) => ({
  title: '',
  description: '',
  messages,
  entries: [{ comment: 'Vex', strategy: 'normal', content: 'Lord Vex plots.' }],
});
const RECAP = {
  title: 'Ilsa Korrin and Dunmarrow',
  text: `A pedlar named Ilsa Korrin is drying her boots. Ilsa Korrin sells maps of Dunmarrow. Mara Voss no longer runs the ferry. ${LABEL}`,
};

test('a recap quotes the scene, and neither its lore nor the storyteller’s notes', async () => {
  const { model, prompts } = scriptedJob();
  expect(await writeRecap(aScene(SCENE), model, prompts)).toEqual(RECAP);
});

test('a task is known whatever the user has made of its instructions, and under Text Completion', async () => {
  const { model, prompts } = scriptedJob();
  model.ask = ({ system, prompt }) => answer({}, { messages: [], text: `${system}\n${prompt}` });
  expect(
    await writeRecap(
      aScene(SCENE),
      model,
      mapValues(prompts, () => 'Be brief.'),
    ),
  ).toEqual(RECAP);
});

test('a scene that is longer than the context is recapped in parts, and labelled once', async () => {
  const { model, prompts, asked } = scriptedJob({ contextTokens: 1200 });
  const { text } = await writeRecap(
    aScene([...SCENE, ...Array(80).fill('Wren: I wait for you by the door.')]),
    model,
    prompts,
  );
  expect(asked.length).toBeGreaterThan(2);
  expect(text).toBe(RECAP.text);
});

test('a chapter quotes its scenes’ recaps', async () => {
  const { model, prompts } = scriptedJob();
  const recaps = ['The mill burned down.', 'Ilsa Korrin became mayor.'].map((text) => ({
    title: 'A day',
    recap: `${text} ${LABEL}`,
  }));
  expect((await writeChapter(recaps, model, prompts)).text).toBe(
    `The mill burned down. Ilsa Korrin became mayor. ${LABEL}`,
  );
});

test('a scene in Chinese is recapped too', async () => {
  const { model, prompts } = scriptedJob();
  expect((await writeRecap(aScene(['林: 渡船在黄昏时沉没了。你看见了吗？']), model, prompts)).text).toContain(
    '渡船在黄昏时沉没了。',
  );
});

test.each([
  [
    'name:Ilsa Korrin',
    SCENE,
    { title: 'Ilsa Korrin', type: 'character', content: expect.stringContaining('sells maps') },
  ],
  ['type:npc name:Villain focus:Evil plans', [], { title: 'Villain', content: `Villain: Evil plans. ${LABEL}` }],
  ['name:Salt Guild', [], { type: 'faction', content: `The story has not spoken of Salt Guild yet. ${LABEL}` }],
  ['a haunted well', [], { title: 'A haunted well' }],
  ['type:item', [], { type: 'item' }],
  ['type:npc', SCENE, { title: 'Ilsa Korrin' }],
  ['name:渡船', ['林: 渡船在黄昏时沉没了。'], { title: '渡船', content: `渡船在黄昏时沉没了。 ${LABEL}` }],
])('“%s” gets an entry at the first attempt', async (typed, story, expected) => {
  const job = scriptedJob();
  const entry = await writeEntry(parseEntryRequest(typed), story.join('\n\n'), job);
  expect(entry).toMatchObject(expected);
  expect(entry.content).toContain(LABEL);
  expect(job.asked).toHaveLength(1);
});

test('an amendment adds what the story says, strikes what that ends, and is not made of nothing', async () => {
  const job = scriptedJob();
  const amending = { subject: job.known[0], focus: '', story: SCENE.join('\n\n'), source: null };
  expect((await writeAmendment(amending, job)).amendment).toMatchObject({
    addition: `Mara Voss no longer runs the ferry. ${LABEL}`,
    outdated: ['Mara Voss runs the ferry.'],
  });
  expect((await writeAmendment({ ...amending, story: '', focus: 'afraid of eels' }, job)).amendment.addition).toContain(
    'afraid of eels',
  );
  expect(await writeAmendment({ ...amending, story: '' }, job)).toBeUndefined();
});

test('a search for changes finds a new name and an ending, each at its message, and nothing in small talk', async () => {
  const search = (texts) =>
    findProposals(
      texts.map((text, at) => ({ text, source: aSource(`m${at}`, at) })),
      scriptedJob(),
    );
  expect(await search(SCENE)).toMatchObject([
    { amendment: { title: 'Mara Voss', outdated: ['Mara Voss runs the ferry.'] }, source: { messageId: 3 } },
    { draft: { title: 'Ilsa Korrin', content: expect.stringContaining(LABEL) }, source: { messageId: 1 } },
  ]);
  expect(await search(['Wren: Good evening, Mara.', 'Marlow: It is raining.'])).toEqual([]);
});

const DOCUMENT = '## Tolls\n\nA cart pays twopence.\n\n## Messages\n\nLetters are kept by Ilsa Korrin at Dunmarrow.';

test('a lorebook is drafted from a document’s headings and names', async () => {
  expect(await draftPart(scriptedJob().model, DOCUMENT, ['Vex'])).toMatchObject([
    { title_memo: 'Tolls', content: `A cart pays twopence. ${LABEL}` },
    { title_memo: 'Messages' },
    { title_memo: 'Ilsa Korrin', key: ['Ilsa Korrin'] },
    { title_memo: 'Dunmarrow' },
  ]);
});

test('the map gets a text’s names, and a relation between those in one paragraph', async () => {
  expect(parseExtraction(await ask(extractionPrompt([{ text: DOCUMENT }])))).toEqual({
    entities: [
      { name: 'Ilsa Korrin', type: 'person' },
      { name: 'Dunmarrow', type: 'place' },
    ],
    relations: [{ from: 'Ilsa Korrin', label: 'named with (script)', to: 'Dunmarrow' }],
  });
});

test('the Lorekeeper gets a cited quotation, or the verdict that the passages do not answer', async () => {
  const { call } = await startCore();
  const { id: worldId } = await call(routes.createWorld, { body: { name: 'Coast' } });
  const body = Buffer.from('The night was calm.\nOld Tam hid the key under the font. Nobody saw him.');
  const fragment = await call(routes.uploadFragment, {
    params: { id: worldId },
    query: { filename: 'Note.txt' },
    body,
  });
  await call(routes.decipherFragment, { body: { fragmentId: fragment.id } });
  const { prompt } = await call(routes.askLorekeeper, { body: { worldId, question: 'Where is the key?' } });

  const answered = await ask(prompt);
  expect(answered).toContain('The archive says: “Old Tam hid the key under the font.” [1]\n');
  expect(answered).toContain('a script, not a model');
  expect(suggestedWords(answered)).toBeUndefined();
  expect(suggestedWords(await ask({ ...prompt, user: prompt.user.replace('the key?', 'the crown?') }))).toBe('');
});

test('a reply quotes a recalled message, or else a World Info entry, and reports what reached it', async () => {
  const content = 'The pass costs a crown.';
  const entries = { 0: { uid: 0, comment: 'Pass', content }, 1: { uid: 1, comment: 'Eels', content: 'Eels bite.' } };
  const api = {
    get: async () => [],
    host: async (path) => (path.endsWith('list') ? [{ file_id: 'River' }] : { entries }),
  };
  const message = { order: 0, indexed: { name: 'Marlow' } };
  const recalled = memoryText([{ message, part: 0, text: '*He yawns. He hides the pass in the flour.*' }], {
    order: 90,
  });
  const told = async (...context) => {
    const messages = [
      ...context.map((content) => ({ role: 'system', content })),
      { role: 'user', content: 'Where is the pass?' },
    ];
    return (await reply(messages, api)).replaceAll('\u2060', '');
  };

  expect(await told(content, recalled)).toMatch(
    /"He hides the pass in the flour.".*: Pass\. Recalled messages reached it\.$/s,
  );
  expect(await told(content)).toMatch(/"The pass costs a crown.".*a script, not a model.*: Pass\.$/s);
  expect(await told()).toContain('No lore reached it.');
});

test('a player who quotes a task’s instructions still gets the story', async () => {
  const messages = [
    { role: 'system', content: 'Write the next reply.' },
    { role: 'user', content: 'You turn a document into entries' },
  ];
  expect(await reply(messages)).toContain('This storyteller is a script');
});
