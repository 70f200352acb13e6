import { expect, test } from 'vitest';
import { keyFrom } from '../../../client-extension/features/steering/selection/selected-key';
import { defaultBook, likeliestFirst } from '../../../client-extension/features/steering/selection/suggestions';
import { listEntries } from '../../../shared/engine/explain/find-entries';
import { aBook } from '../../support/engine';

test('a key is offered to the entries that name it, then to those of the last reply', () => {
  const book = aBook(['Club', 'Duchess', 'Old chapel'].map((title_memo) => ({ title_memo, key: [title_memo] })));
  const list = listEntries([{ book, tier: 'global' }]);
  const record = { entries: [{ book: book.label.id, uid: list.entries[1].entry.uid }] };
  const titles = likeliestFirst(list, 'Sunken Chapel', record).map(({ entry }) => entry.title_memo);
  expect(titles).toEqual(['Old chapel', 'Duchess', 'Club']);
});

test("a new entry goes to the chat's book or the campaign's, and never unasked to one that other stories use", () => {
  const [global, character, chat] = ['global', 'character', 'chat'].map((tier) => ({
    book: { label: { native: true } },
    tier,
  }));
  const [world, campaign] = [aBook([]), aBook([])].map((book) => ({ book, tier: 'global' }));
  expect(defaultBook([global, character])).toBeUndefined();
  expect(defaultBook([global, world, campaign, character])).toBe(campaign);
  expect(defaultBook([global, chat, campaign])).toBe(chat);
});

test.each([
  ['“Old Mill,”', 'Old Mill'],
  ['/ferry/', 'ferry'],
  ['किताबें।', 'किताबें'],
  ['a {{user}} b', ''],
  ['ask <USER> now', ''],
  ['Two\nlines', ''],
])('the selection %j makes the key %j', (selected, key) => expect(keyFrom(selected)).toBe(key));
