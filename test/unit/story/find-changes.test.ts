import { expect, test, vi } from 'vitest';
import { newEntry } from '../../../shared/lore/entry';
import { fieldsOfGenerated } from '../../../shared/story/generate/generated-entry';
import { estimateTokensHigh } from '../../../shared/story/model/token-limits';
import { findChanges } from '../../../shared/story/proposals/find-changes';
import { aBrief, aDraft, aSource, KEYWORDS, MARA, VEX } from './builders';

const linesOf = (...texts) => texts.map((text, at) => ({ text, source: aSource(`reply-${at + 1}`, at) }));
const LINES = linesOf('Rain falls.', 'Mara drowns.', 'Bells ring.');
const DEATH = { title: 'Mara Voss', content: 'Mara drowned.', message: 2 };

test.each([
  ['her title', { title: 'mara voss' }],
  ['a key', { title: 'Ferrywoman' }],
  ['a form of address', { title: 'Captain Mara Voss (deceased)' }],
  ['an alias', { title: 'The Drowned One', aliases: ['Mara'] }],
])('a known person, named by %s, is amended and not duplicated', async (_, naming) => {
  const proposals = await findChanges(LINES, aBrief([[{ ...DEATH, keywords: KEYWORDS, ...naming }]]));
  expect(proposals).toMatchObject([{ kind: 'amend', target: { uid: MARA.uid }, source: { anchor: 'reply-2' } }]);
});

test("a place that is merely among a generated entry's keywords gets an entry of its own", async () => {
  const brief = aBrief([[{ ...VEX, title: 'Black Tower' }]], { entries: [newEntry(5, fieldsOfGenerated(aDraft()))] });
  expect(await findChanges(LINES, brief)).toMatchObject([{ kind: 'new', draft: { title: 'Black Tower' } }]);
});

test('an amendment holds only what is new, and strikes out only what the entry says', async () => {
  const finding = {
    ...DEATH,
    content: `${MARA.content} Mara drowned.`,
    outdated: ['She is alive and well.', 'Made up.'],
  };
  const [{ amendment }] = await findChanges(LINES, aBrief([[finding]]));
  expect(amendment).toMatchObject({ addition: 'Mara drowned.', outdated: ['She is alive and well.'] });
});

test.each([
  ['no message', { message: undefined }, 'reply-3'],
  ['a message that it was not shown', { message: 40 }, 'reply-3'],
  ['several messages', { message: '1-2' }, 'reply-2'],
])('a finding that cites %s is anchored as late as it could have come', async (_, citing, anchor) => {
  expect(await findChanges(LINES, aBrief([[{ ...DEATH, ...citing }]]))).toMatchObject([{ source: { anchor } }]);
});

test.each([
  '[]',
  '```json\n{"changes": []}\n```',
  'Nothing new.',
  JSON.stringify([{ ...DEATH, content: MARA.content }]),
])('the answer %s proposes nothing, and needs no second call', async (reply) => {
  const brief = aBrief([reply]);
  expect(await findChanges(LINES, brief)).toEqual([]);
  expect(brief.asked).toHaveLength(1);
});

test('a list that is cut off is not taken for a shorter one', async () => {
  await expect(findChanges(LINES, aBrief([`[${JSON.stringify(DEATH)}, {"title": "Ve`]))).rejects.toThrow(
    'stops before',
  );
});

test('messages that outgrow the context are read in parts, and a fact is proposed once', async () => {
  const brief = aBrief([[DEATH]], { contextTokens: 2048 });
  const proposals = await findChanges(linesOf('Mara rows. '.repeat(900), 'Mara drowns.'), brief);
  expect(brief.asked.length).toBeGreaterThan(2);
  expect(brief.asked.every((q) => estimateTokensHigh(q.system + q.prompt) + q.replyTokens <= 2048)).toBe(true);
  expect(proposals).toHaveLength(1);
});

const THIN = { ...VEX, keywords: ['Vex'] };

test.each([
  ['repeats the fault', [DEATH, THIN]],
  ['loses the sound finding', [THIN]],
  ['is no list at all', 'Sorry.'],
])('a sound finding is kept and a faulty one is told of, when the repair %s', async (_, repair) => {
  const brief = aBrief([[DEATH, THIN], repair]);
  const onLeftOut = vi.fn();
  expect(await findChanges(LINES, brief, onLeftOut)).toMatchObject([{ kind: 'amend' }]);
  expect(onLeftOut.mock.calls).toMatchObject([[[{ message: expect.stringContaining('keywords for "Vex"') }]]]);
  expect(brief.asked).toHaveLength(2);
});

test('a search whose every finding stays faulty fails, so that its messages stay unread', async () => {
  await expect(findChanges(LINES, aBrief([[THIN]]))).rejects.toThrow(/asked twice.*keywords for "Vex"/);
});
