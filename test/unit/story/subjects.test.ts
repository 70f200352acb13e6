import { expect, test } from 'vitest';
import { newEntry } from '../../../shared/lore/entry';
import { isStoryMessage } from '../../../shared/lore/message';
import { findProposals } from '../../../shared/story/proposals/find-proposals';
import { withoutRepeats } from '../../../shared/story/proposals/repeats';
import { aGeneratedEntry, aJobContext, anAmendment, aSource, KEYWORDS, MARA } from './builders';

const search = (item, entries = [MARA]) =>
  findProposals(
    [{ text: 'News.', source: aSource('reply') }],
    aJobContext([[{ keywords: KEYWORDS, ...item }]], { entries }),
  );
const titled = (...titles) => titles.map((title, uid) => newEntry(uid, { title_memo: title, key: [title] }));
const newcomer = (draft, source = aSource('reply')) => ({
  kind: 'new',
  draft: aGeneratedEntry(draft),
  target: null,
  source,
});

test.each([
  ['Lord Ashford', 'Lady Ashford'],
  ['Mr. Pell', 'Mrs. Pell'],
  ["King's Guard", "Queen's Guard"],
])('%s is not taken for %s', async (known, title) => {
  expect(await search({ title, content: 'News.' }, titled(known))).toMatchObject([{ kind: 'new' }]);
  expect(withoutRepeats([newcomer({ title: known }), newcomer({ title })], [])).toHaveLength(2);
});

test.each([
  ['Lord Ashford', 'Lady Ashford'],
  ['Guard (north gate)', 'Guard (south gate)'],
  ['Quest: Mara', 'NPC: Mara'],
])('beside %s, a change about %s goes to the entry with that very title', async (other, title) => {
  expect(await search({ title, content: 'News.' }, titled(other, title))).toMatchObject([{ target: { uid: 1 } }]);
});

test('someone who is promoted keeps their entry', async () => {
  const found = await search({ title: 'Lord Pell', content: 'News.' }, titled('Captain Pell'));
  expect(found).toMatchObject([{ kind: 'amend' }]);
});

test("a newcomer whose epithet is among another entry's keys gets an entry of their own", async () => {
  const watch = newEntry(1, { title_memo: 'City Watch', key: ['watch', 'guard'] });
  const found = await search({ title: 'Tom', content: 'Tom is new.', aliases: ['the guard'] }, [watch]);
  expect(found).toMatchObject([{ kind: 'new' }]);
});

test('a newcomer who is reported under two names gets one entry', () => {
  const reports = [newcomer({ title: 'Vex' }), newcomer({ title: 'The Usurper', aliases: ['Vex'] })];
  expect(withoutRepeats(reports, [])).toHaveLength(1);
});

test('a fact is new though the entry has its words inside a longer sentence', async () => {
  const entries = [{ ...MARA, content: 'Only fools say that Mara is dead.' }];
  const found = await search({ title: 'Mara', content: 'Mara is dead.' }, entries);
  expect(found).toMatchObject([{ amendment: { addition: 'Mara is dead.' } }]);
});

test.each([
  ['with other punctuation', ['"she is alive and well"'], ['She is alive and well.']],
  [
    'as a list in one text',
    '- She is alive and well.\n- She owes the guild.',
    ['She is alive and well.', 'She owes the guild.'],
  ],
  ['as a placeholder', 'None', []],
])('what is outdated may be quoted %s', async (_, given, outdated) => {
  const entries = [{ ...MARA, content: `${MARA.content} None row faster.` }];
  const found = await search({ title: 'Mara', content: 'Mara drowned.', outdated: given }, entries);
  expect(found).toMatchObject([{ amendment: { outdated } }]);
});

test('an entry that is written out again without a sentence loses that sentence', async () => {
  const item = { title: 'Mara', content: 'Mara Voss runs the ferry.', outdated: ['She owes the guild.'] };
  expect(await search(item)).toMatchObject([{ amendment: { addition: '', outdated: item.outdated } }]);
});

test.each([
  ["a narrator's message that is hidden", { type: 'narrator' }, true],
  ['a comment', { type: 'comment' }, false],
  ["a tool's result", { isSmallSys: true, tool_invocations: [{}] }, false],
])('whether %s is part of the story', (_, extra, isPart) => {
  expect(isStoryMessage({ name: 'System', mes: 'Rain.', is_system: true, extra })).toBe(isPart);
});

test('a fact that the model gives twice, as a draft and as its answer, is proposed once', () => {
  const [death, debt] = [anAmendment('a', 'She died.'), anAmendment('a', 'Her debt stands.')];
  expect(withoutRepeats([death, debt, { ...death }], [])).toEqual([death, debt]);
});

test('a newcomer who is reported twice gets one entry, anchored to the later message', () => {
  expect(
    withoutRepeats(
      [newcomer({ content: 'He flees.' }, aSource('b', 4)), newcomer({ content: 'He arrives.' }, aSource('a', 2))],
      [],
    ),
  ).toMatchObject([{ source: { anchor: 'b' }, draft: { content: 'He flees.\nHe arrives.' } }]);
});

test('what the user turned down is not proposed again, but a later change to the same entry is', () => {
  const earlier = [anAmendment('a', 'She died.'), newcomer({ content: 'Hi.' }, aSource('a', 2))].map((one) => ({
    ...one,
    status: 'dismissed',
  }));
  const later = anAmendment('b', 'She moved.');
  expect(
    withoutRepeats(
      [anAmendment('a', 'She is dead.'), newcomer({ content: 'Again.' }, aSource('c', 6)), later],
      earlier,
    ),
  ).toEqual([later]);
});
