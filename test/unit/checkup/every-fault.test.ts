import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';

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
