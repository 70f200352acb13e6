import { expect, test, vi } from 'vitest';
import { withReplaySetup } from '../../../client-extension/generation/scan/replay-setup';
import { scanReplies } from '../../../shared/checkup/replay/scan-replies';
import { FakeHost } from '../generation/fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));

test("a replay decides RisuAI's conditions by the chat's variables", async () => {
  const content = '{{#when::wind::vis::north}}The lamp gutters.{{:else}}The lamp burns.{{/when}}';
  const host = new FakeHost([{ constant: true, behavesAs: 'risuai', content }]).start();
  host.chatMetadata.variables = { wind: 'north' };
  await host.say('Hello.');

  const { value } = await withReplaySetup(host, new AbortController(), (setup) => scanReplies(setup).next());

  expect(value.scan.activations).toMatchObject([{ text: 'The lamp gutters.' }]);
});
