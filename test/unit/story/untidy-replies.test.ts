import { describe, expect, test } from 'vitest';
import { parseEntryRequest } from '../../../shared/story/generate/entry-request';
import { writeEntry } from '../../../shared/story/generate/write-entry';
import { findProposals } from '../../../shared/story/proposals/find-proposals';
import { aJobContext, aSource, KEYWORDS, VEX } from './builders';

const write = (context) => writeEntry(parseEntryRequest('name:Vex'), '', context);
const LIST = KEYWORDS.join(', ');
const IDA = { ...VEX, title: 'Ida', content: 'Ida serves Vex.' };

describe('an entry is read at the first attempt', () => {
  test.each([
    ['from one line', `Title: Vex; Description: ${VEX.content} Keywords: ${LIST}`],
    ['from labels that say more', `**Entry Title:** Vex\n**Description:** ${VEX.content}\n**Keywords (6):** ${LIST}`],
    ['with its keywords in brackets', `Title: Vex\nDescription: ${VEX.content}\nKeywords: ${JSON.stringify(KEYWORDS)}`],
    ['with bars between its keywords', `Title: Vex\nDescription: ${VEX.content}\nKeywords: ${KEYWORDS.join(' | ')}`],
    [
      'without the farewell after its description',
      `Title: Vex\nKeywords: ${LIST}\nDescription: ${VEX.content}\n\nLet me know if you'd like changes!`,
    ],
    ['before an aside in JSON', `${JSON.stringify(VEX)}\nYou might also add {"name": "Ida"}.`],
    ['among entries that nobody asked for', [VEX, IDA]],
    ['inside a named wrapper', { name: 'Lorebook', entries: [VEX] }],
  ])('%s', async (_, reply) => {
    const context = aJobContext([reply]);
    expect(await write(context)).toMatchObject(VEX);
    expect(context.asked).toHaveLength(1);
  });

  test('with a lone quotation mark in its text', async () => {
    const reply = `{"title": "Vex", "content": "He is 6'2" tall.", "keywords": ${JSON.stringify(KEYWORDS)}}`;
    expect(await write(aJobContext([reply]))).toMatchObject({ content: `He is 6'2" tall.` });
  });

  test('with a sheet for its text', async () => {
    const draft = await write(aJobContext([{ ...VEX, content: { looks: 'Gaunt.', goals: ['Rule', 'Endure'] } }]));
    expect(draft.content).toBe('looks: Gaunt.\ngoals: Rule\nEndure');
  });

  test.each([
    ['Vex "the Grey"', 'Vex "the Grey"'],
    ['[NPC] Vex', '[NPC] Vex'],
    ['**"Vex"**.', 'Vex'],
  ])('with the title %s', async (given, title) => {
    expect(await write(aJobContext([{ ...VEX, title: given }]))).toMatchObject({ title });
  });
});

test('an entry that is cut off after a bracket in its text is not taken for a whole one', async () => {
  const reply = `{"title": "Vex", "keywords": ${JSON.stringify(KEYWORDS)}, "content": "He smiles :] and th`;
  await expect(write(aJobContext([reply]))).rejects.toThrow('stops before');
});

describe('a search', () => {
  const search = (context) => findProposals([{ text: 'Vex arrives.', source: aSource('reply') }], context);

  test.each(['{}', 'There is nothing to report.', 'I found no new people, places or events.'])(
    'takes %j for no proposals',
    async (reply) => {
      const context = aJobContext([reply]);
      expect(await search(context)).toEqual([]);
      expect(context.asked).toHaveLength(1);
    },
  );

  test('asks again when the proposals are in prose', async () => {
    expect(await search(aJobContext(['Nothing new, except that Vex arrives.', [VEX]]))).toHaveLength(1);
  });

  test.each([
    ['<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>'],
    ['<|channel>thought', '<channel|>'],
    ['<seed:think>', '</seed:think>'],
    ['◁think▷', '◁/think▷'],
  ])('takes nothing from thinking that opens with %s', async (opening, closing) => {
    const thinking = `${opening}Perhaps ${JSON.stringify([VEX])}`;
    expect(await search(aJobContext([`${thinking}? No.${closing}[]`]))).toEqual([]);
    await expect(search(aJobContext([thinking]))).rejects.toThrow('not a JSON list');
  });

  test('finds the list beside a summary', async () => {
    expect(await search(aJobContext([{ summary: 'One newcomer.', findings: [VEX] }]))).toMatchObject([{ draft: VEX }]);
  });

  test('takes no placeholder for a name', async () => {
    const found = await search(aJobContext([[{ ...VEX, aliases: ['N/A', 'Unknown', 'null'] }]]));
    expect(found).toMatchObject([{ draft: { aliases: [], keywords: KEYWORDS } }]);
  });
});
