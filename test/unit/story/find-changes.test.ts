import { expect, test, vi } from 'vitest';
import { newEntry } from '../../../shared/lore/entry';
import { amend } from '../../../shared/story/amend';
import { fieldsOfGenerated } from '../../../shared/story/generate/generated-entry';
import { estimateTokensHigh } from '../../../shared/story/model/token-limits';
import { findProposals } from '../../../shared/story/proposals/find-proposals';
import { aGeneratedEntry, aJobContext, anAmendment, aSource, KEYWORDS, MARA, VEX } from './builders';

const linesOf = (...texts) => texts.map((text, at) => ({ text, source: aSource(`reply-${at + 1}`, at) }));
const LINES = linesOf('Rain falls.', 'Mara drowns.', 'Bells ring.');
const DEATH = { title: 'Mara Voss', content: 'Mara drowned.', message: 2 };

test.each([
  ['her title', { title: 'mara voss' }],
  ['a key', { title: 'Ferrywoman' }],
  ['a form of address', { title: 'Captain Mara Voss (deceased)' }],
  ['an alias', { title: 'The Drowned One', aliases: ['Mara'] }],
])('a known person, named by %s, is amended and not duplicated', async (_, naming) => {
  const proposals = await findProposals(LINES, aJobContext([[{ ...DEATH, keywords: KEYWORDS, ...naming }]]));
  expect(proposals).toMatchObject([{ kind: 'amend', target: { uid: MARA.uid }, source: { anchor: 'reply-2' } }]);
});

test("a place that is merely among a generated entry's keywords gets an entry of its own", async () => {
  const context = aJobContext([[{ ...VEX, title: 'Black Tower' }]], {
    entries: [newEntry(5, fieldsOfGenerated(aGeneratedEntry()))],
  });
  expect(await findProposals(LINES, context)).toMatchObject([{ kind: 'new', draft: { title: 'Black Tower' } }]);
});

test('an amendment holds only what is new, and strikes out only what the entry says', async () => {
  const item = {
    ...DEATH,
    content: `${MARA.content} Mara drowned.`,
    outdated: ['She is alive and well.', 'Made up.'],
  };
  const [{ amendment }] = await findProposals(LINES, aJobContext([[item]]));
  expect(amendment).toMatchObject({ addition: 'Mara drowned.', outdated: ['She is alive and well.'] });
});

test.each([
  ['no message', { message: undefined }, 'reply-3'],
  ['a message that it was not shown', { message: 40 }, 'reply-3'],
  ['several messages', { message: '1-2' }, 'reply-2'],
])('a proposal that cites %s is anchored as late as it could have come', async (_, citing, anchor) => {
  expect(await findProposals(LINES, aJobContext([[{ ...DEATH, ...citing }]]))).toMatchObject([{ source: { anchor } }]);
});

test.each([
  '[]',
  '```json\n{"changes": []}\n```',
  'Nothing new.',
  JSON.stringify([{ ...DEATH, content: MARA.content }]),
])('the answer %s proposes nothing, and needs no second call', async (reply) => {
  const context = aJobContext([reply]);
  expect(await findProposals(LINES, context)).toEqual([]);
  expect(context.asked).toHaveLength(1);
});

test('a list that is cut off is not taken for a shorter one', async () => {
  await expect(findProposals(LINES, aJobContext([`[${JSON.stringify(DEATH)}, {"title": "Ve`]))).rejects.toThrow(
    'stops before',
  );
});

test('messages that outgrow the context are read in parts, and a fact is proposed once', async () => {
  const context = aJobContext([[DEATH]], { contextTokens: 2048 });
  const proposals = await findProposals(linesOf('Mara rows. '.repeat(900), 'Mara drowns.'), context);
  expect(context.asked.length).toBeGreaterThan(2);
  expect(context.asked.every((q) => estimateTokensHigh(q.system + q.prompt) + q.replyTokens <= 2048)).toBe(true);
  expect(proposals).toHaveLength(1);
});

const THIN = { ...VEX, keywords: ['Vex'] };

test.each([
  ['repeats the fault', [DEATH, THIN]],
  ['loses the usable proposal', [THIN]],
  ['is no list at all', 'Sorry.'],
])('a usable proposal is kept and an unusable one is reported, when the repair %s', async (_, repair) => {
  const context = aJobContext([[DEATH, THIN], repair]);
  const onLeftOut = vi.fn();
  expect(await findProposals(LINES, context, onLeftOut)).toMatchObject([{ kind: 'amend' }]);
  expect(onLeftOut.mock.calls).toMatchObject([[[{ message: expect.stringContaining('keywords for "Vex"') }]]]);
  expect(context.asked).toHaveLength(2);
});

test('a search whose every proposal stays unusable fails, so that its messages stay unread', async () => {
  await expect(findProposals(LINES, aJobContext([[THIN]]))).rejects.toThrow(/asked twice.*keywords for "Vex"/);
});

test('a locked entry gets neither an amendment nor a second entry, and earlier amendments leave it alone', async () => {
  const locked = { ...MARA, locked: true };
  expect(await findProposals(LINES, aJobContext([[{ ...DEATH, keywords: KEYWORDS }]], { entries: [locked] }))).toEqual(
    [],
  );
  expect(amend(locked, [anAmendment('death', 'Mara drowned.').amendment]).entry).toBe(locked);
});
