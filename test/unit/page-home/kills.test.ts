import { expect, test } from 'vitest';
import { FakeFileServer } from '../../support/core/fake-file-server';
import { killRounds } from '../../support/core/kill-rounds';
import { strayFiles } from './stored-files';

test('after each of 200 kills of the tab or the server, the library opens with every answered write', async () => {
  const server = new FakeFileServer();
  let filesBefore = new Map();
  const send = (path, init) => {
    filesBefore = new Map(server.files);
    return server.send(path, init);
  };
  // The server replaces a file by renaming, so the request that it died in took effect wholly or not at all.
  async function restart(random) {
    if (random() < 0.5) return;
    server.files.clear();
    for (const [name, bytes] of filesBefore) server.files.set(name, bytes);
  }

  const { problems, kills, answered, protectedNames } = await killRounds({ send, restart }, 200, 1);

  expect({ problems, kills }).toEqual({ problems: [], kills: { tab: 100, server: 100 } });
  expect(answered).toBeGreaterThan(100);
  expect(await strayFiles(server)).toEqual([]);
  expect([...server.files.keys()].filter((name) => !protectedNames.has(name))).toEqual([]);
});
