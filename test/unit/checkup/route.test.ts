import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';

async function pluginWith(body) {
  const plugin = await startPlugin();
  const { uuid } = await plugin.call(routes.createBook, { body: { name: 'Harbour', ...body } });
  return { plugin, uuid, check: (query?) => plugin.call(routes.checkUp, { params: { uuid }, query }) };
}

test("a finding's fix can be sent to the entry route as it is, and so can its undoing", async () => {
  const entries = [{ key: ['storm'], content: 'It brews.', useProbability: true, probability: 0 }];
  const { plugin, uuid, check } = await pluginWith({ entries });
  const { findings } = await check();
  expect(findings).toMatchObject([{ severity: 'error', message: 'Its probability is 0%, so it never fires.' }]);

  const [{ uid, from, to }] = findings[0].fix.changes;
  await plugin.call(routes.updateEntry, { params: { uuid, uid }, body: to });
  expect(await check()).toEqual({ findings: [] });
  await plugin.call(routes.updateEntry, { params: { uuid, uid }, body: from });
  expect(await check()).toEqual({ findings });
});

test('the server answers others while it stops runaway patterns', async () => {
  const entries = [1, 2, 3, 4].map((at) => ({ key: [`/(a+)+${at}/`], content: `Text ${at}` }));
  const { plugin, check } = await pluginWith({ entries });
  let answered = 0;
  let findings: unknown;
  check().then((answer) => ({ findings } = answer));
  for (; !findings; answered++) await plugin.call(routes.health);
  expect(findings).toMatchObject(entries.map(() => ({ code: 'runaway-pattern' })));
  expect(answered).toBeGreaterThan(1);
});

test("the user's budget can be given", async () => {
  const { check } = await pluginWith({ entries: [{ key: ['ferry'], content: 'tide '.repeat(100) }] });
  expect((await check()).findings).toEqual([]);
  expect((await check({ budget: 20 })).findings).toMatchObject([{ code: 'too-large' }]);
  await expect(check({ budget: 'lots' })).rejects.toMatchObject({ status: 400 });
});

test("a linked book is not passed as sound, and another account's is not found", async () => {
  const { plugin, uuid, check } = await pluginWith({ link: 'Eldoria' });
  await expect(check()).rejects.toMatchObject({ code: 'linked-book' });
  await expect(plugin.as('other').call(routes.checkUp, { params: { uuid } })).rejects.toMatchObject({ status: 404 });
});
