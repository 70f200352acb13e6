import { expect, test, vi } from 'vitest';
import { linkedEntries } from '../../../client-extension/library/linked-book';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => ({
    worldInfo: { worldInfoCache: new Map([['Harbour', { entries: [{ uid: '3' }, { uid: 3 }, {}, { uid: 7 }] }]]) },
  }),
}));

test('each entry of a linked book has a whole uid of its own, whatever its file states', async () => {
  expect((await linkedEntries('Harbour')).map(({ uid }) => uid)).toEqual([3, -2, -3, 7]);
});
