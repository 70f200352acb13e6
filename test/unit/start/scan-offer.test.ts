import { expect, test, vi } from 'vitest';
import { scanOffer } from '../../../client-extension/features/engine/scan-offer';
import { FakeHost } from '../generation/fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));
vi.mock('../../../client-extension/host/lore/scan-cost', () => ({
  hostScanCost: async () => ({ ms: 600_000, sampled: 1 }),
}));

test.each([
  [{}, undefined, 'instead of'],
  [{ behavesAs: 'risuai' }, undefined, 'already does'],
  [{}, { constants_first: true }, 'already does'],
])('with entry %j and book settings %j, the faster scan says “%s”', async (fields, roleforge, words) => {
  const host = new FakeHost([{ key: ['ferry'], ...fields }]).start({ ourEngine: false });
  const entries = (await host.load()).map(({ world: _, ...entry }) => entry);
  FakeHost.modules.worldInfo.worldInfoCache.set('Harbour', { entries: { ...entries }, extensions: { roleforge } });

  expect((await scanOffer(host, new AbortController().signal)).result).toContain(words);
});
