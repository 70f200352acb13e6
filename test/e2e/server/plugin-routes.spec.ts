import { LIMITS } from '../../../shared/errors/limits';
import { expect, test } from '../../support/fixtures';

// These requests must get past SillyTavern's own parsers and compression, which the unit tests lack. No page is needed.

test('events reach a listener at once', async ({ host: { api } }) => {
  const stream = (await api.fetch('GET', '/events')).body.pipeThrough(new TextDecoderStream());
  const { uuid } = await api.post('/lorebooks', { name: 'Harbour' });
  let received = '';
  for await (const text of stream) {
    received += text;
    if (received.includes(uuid)) break;
  }
  expect(received).toContain(`event: lorebook.created\ndata: {"uuid":"${uuid}"`);
});

test('an upload past the limit and an unknown route get refusals in JSON', async ({ host: { api } }) => {
  const codeOf = async (response) => (await (await response).json()).error.code;
  expect(await codeOf(api.fetch('POST', '/lorebooks/import', new Uint8Array(LIMITS.fileBytes + 1)))).toBe('too-large');
  expect(await codeOf(api.fetch('GET', '/nowhere'))).toBe('no-route');
  expect(await codeOf(api.fetch('GET', '/lorebooks/%E0%A4%A'))).toBe('invalid');
});

test('a backup is downloaded and restored', async ({ host: { api } }) => {
  const { uuid } = await api.post('/lorebooks', { name: 'Harbour', entries: [{ content: 'Ferry' }] });
  const backup = new Uint8Array(await (await api.fetch('GET', '/backup')).arrayBuffer());
  await api.put(`/lorebooks/${uuid}/entries/1`, { content: 'Barge' });
  await api.post('/backup/restore', backup);
  expect(await api.get(`/lorebooks/${uuid}/entries`)).toMatchObject([{ content: 'Ferry' }]);
});
