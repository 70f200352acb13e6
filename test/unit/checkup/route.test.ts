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

const ISLES = [...'bcdfghjklmnpqrstvwxz'].flatMap((letter) => [`${letter}orrowmere`, `${letter}allowick`]);

const FAULTS = {
  'no-keys': { content: 'Nobody calls it.' },
  'broken-pattern': { key: ['/(gull/'], content: 'Gulls.' },
  'runaway-pattern': { key: ['/(a+)+$/'], content: 'Echoes.' },
  'filter-forbids-key': {
    key: ['reef'],
    optional_filter: ['reef'],
    selective: true,
    selectiveLogic: 2,
    content: 'Sharp.',
  },
  'zero-probability': { key: ['storm'], useProbability: true, probability: 0, content: 'It brews.' },
  'empty-content': { key: ['fog'], content: ' ' },
  'common-key': { key: ['the'], content: 'Everywhere.' },
  'word-edges': { key: [String.raw`/\bкороль\b/`], content: 'A king.' },
  'duplicate-entry': { key: [ISLES[0]], content: `Isle ${ISLES[0]}.` },
  'no-outlet-name': { key: ['buoy'], insertion_position: 'Outlet', content: 'It bobs.' },
  'constants-fill-budget': { constant: true, content: 'tide '.repeat(300) },
  'too-large': { key: ['saga'], content: 'wave '.repeat(3000) },
  'recursion-flood': { key: ['atlas'], content: ISLES.join(', ') },
};

test.each(['roleforge', 'sillytavern'])(
  'under %s rules the route names each fault, and no sound entry',
  async (rules) => {
    const plugin = await startPlugin();
    const sound = ISLES.map((isle) => ({ key: [isle], content: `Isle ${isle}.` }));
    const faulty = Object.entries(FAULTS).map(([code, entry]) => ({ ...entry, title_memo: code }));
    const body = { name: 'Harbour', settings: { rules, token_budget: 400 }, entries: [...sound, ...faulty] };
    const { uuid, entries } = await plugin.call(routes.createBook, { body });

    const { findings } = await (await plugin.send('GET', `/lorebooks/${uuid}/checkup`)).json();
    const titleOf = (uid) => entries.find((entry) => entry.uid === uid).title_memo;
    expect(findings.map(({ uid, code }) => [titleOf(uid), code]).sort()).toEqual(
      Object.keys(FAULTS)
        .map((code) => [code, code])
        .sort(),
    );
  },
);
