// What fragments rely on in SillyTavern itself: its pdf.js and its vector endpoints.
import { buildSync } from 'esbuild';
import { expect, test } from '../../support/fixtures';
import { aPdf } from '../../unit/fragments/extract/documents';

test("the plugin reads a PDF with SillyTavern's own pdf.js", async ({ api }) => {
  const world = await api.post('/worlds', { name: 'Vael' });
  const { id } = await api.post(`/worlds/${world.id}/fragments?filename=log.pdf`, aPdf(['The ferry left', 'at dawn.']));
  const { revealed } = await api.post('/decipher-fragment', { fragmentId: id });
  expect(revealed).toEqual([{ index: 0, text: 'The ferry left at dawn.' }]);
});

test('a collection embeds each text once, catches up after a failure and forgets what was dropped', async ({
  page,
  model,
}) => {
  const entryPoints = ['client-extension/host/models/embeddings.ts'];
  const [bundle] = buildSync({ entryPoints, bundle: true, write: false, globalName: 'embeddings' }).outputFiles;
  await page.addScriptTag({ content: bundle.text });
  const configure = (settings) =>
    page.evaluate((given) => void Object.assign(SillyTavern.getContext().extensionSettings.vectors, given), settings);
  const call = (name, ...args) =>
    page.evaluate((asked) => globalThis.embeddings[asked.name](...asked.args), { name, args });
  const [heron, otter] = [
    { id: 7, text: 'grey heron' },
    { id: 8, text: 'sleek otter' },
  ];

  expect(await call('canEmbed')).toBe(false);
  await configure({ source: 'vllm', vllm_model: 'scripted', enabled_world_info: true });
  expect(await call('worldInfoEmbedding')).toEqual({
    queryDepth: 2,
    maxEntries: 5,
    threshold: 0.25,
    allEntries: false,
  });

  await Promise.all([call('syncCollection', 'birds', [heron]), call('syncCollection', 'birds', [heron])]);
  model.status = 500;
  await expect(call('syncCollection', 'birds', [heron, otter])).rejects.toThrow(/embedding source failed/);
  model.status = 200;
  await call('syncCollection', 'birds', [heron, otter]);
  expect(model.embedded.filter((text) => text === heron.text)).toHaveLength(1);
  expect(await call('queryCollections', ['birds', 'none'], 'otter', { limit: 1 })).toEqual([
    { collection: 'birds', id: 8 },
  ]);

  await call('syncCollection', 'birds', [heron]);
  expect(await call('queryCollections', ['birds'], 'sleek otter', { limit: 5, threshold: 0.9 })).toEqual([]);
  await call('dropCollection', 'birds');
  expect(await call('queryCollections', ['birds'], 'grey heron', { limit: 5 })).toEqual([]);
  await configure({ source: 'transformers', enabled_world_info: false });
});
