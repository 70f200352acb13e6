import { expect, test } from 'vitest';
import { hitsIn } from '../../../client-extension/features/books/book-list/native-search';
import { fromNativeEntry } from '../../../shared/lore/native-entry';

test('a search across books lists the entry of that title first, however many mention it before', () => {
  const mentions = Array.from({ length: 20 }, (_, uid) => ({
    uid,
    comment: `Spell ${uid}`,
    content: 'It breaks a shield.',
  }));
  const entries = [...mentions, { uid: 20, comment: 'Shield', content: 'Oak.' }].map((entry) =>
    fromNativeEntry(entry, entry.uid),
  );
  const hits = hitsIn([{ uuid: 'rules', name: 'Rules', entries }], 'shield', 2);
  expect(hits.map(({ title }) => title)).toEqual(['Shield', 'Spell 0', 'Spell 1']);
});
