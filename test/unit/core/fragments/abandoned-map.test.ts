import { expect, test } from 'vitest';
import { routes } from '../../../../shared/contract/routes';
import { createCore } from '../../../../shared/core/core';
import { startCore } from '../../../support/core/start-core';

test('a map is not drawn for a caller that has left while it waited', async () => {
  const { call, ports } = await startCore();
  const { id: worldId } = await call(routes.createWorld, { body: { name: 'Vael' } });
  const request = {
    method: 'POST',
    path: routes.neuralMap.path,
    query: {},
    body: { kind: 'json', value: { worldId } },
  };
  const answerTo = async (signal) => (await createCore(ports).handle(request, signal)).kind;
  expect(await answerTo(new AbortController().signal)).toBe('json');
  expect(await answerTo(AbortSignal.abort())).toBe('error');
});
