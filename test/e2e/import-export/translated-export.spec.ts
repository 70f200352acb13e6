import { importBook, playWith } from '../../support/browser/lore';
import { setPowerUser } from '../../support/browser/power-user';
import { expect, test } from '../../support/fixtures';

const variable = (name) => `{{getvar::${name}}}`;
const ENTRIES = [
  { key: 'salt gate', content: 'LORE spaces.' },
  { key: 'gate', content: '@@match_full_word\nLORE full word.' },
  { key: 'ferry', content: '@@depth 0\n@@role user\nLORE last.' },
  { key: 'ferry', content: '@@reverse_depth 1\n@@role assistant\nLORE at a depth.' },
  { key: 'ferry', content: '@@position before_desc\nLORE before.' },
  { key: 'ferry', content: '@@additional_keys dusk,dawn\n@@exclude_keys storm\nLORE filtered.' },
  { key: 'ferry', content: '@@additional_keys dusk\n@@exclude_keys salt\nLORE excluded.' },
  { key: 'ferry', content: '@@activate_only_after 9\nLORE late.' },
  ...[
    `{{#if {{equal::${variable('tide')}::high}}}}\n  LORE high.\n{{/if}}`,
    `Season:{{#when::var::cold}} LORE winter.{{:else}} LORE summer.{{/when}}`,
    `{{#if {{and::{{greater::${variable('gold')}::-1}}::{{not::{{equal::${variable('tide')}::low}}}}}}}}LORE rich.{{/if}}`,
    `{{#if {{or::{{? $gold==0}}::{{equal::${variable('tide')}::null}}}}}}LORE unset, {{bot}}.{{/if}}`,
  ].map((content) => ({ key: '', alwaysActive: true, content })),
];
const STATES = ['/pass', '/setvar key=tide high | /setvar key=cold 1 | /setvar key=gold 7', '/setvar key=tide low'];

test('a RisuAI book that is exported gives SillyTavern alone the requests that it gave in RoleForge', async ({
  tavern,
  api,
}) => {
  const data = ENTRIES.map((entry, index) => ({ ...entry, insertorder: index, bookVersion: 2 }));
  const uuid = await importBook(tavern, 'Marsh', { type: 'risu', ver: 1, data });
  const campaign = await playWith(tavern, [uuid]);
  await tavern.say('The ferry leaves the Saltgate at dusk.');
  async function requests() {
    const sent = [];
    await tavern.run('/flushvar tide | /flushvar cold | /flushvar gold');
    for (const state of STATES) {
      await tavern.run(state);
      sent.push(await tavern.regenerate());
    }
    return sent;
  }
  const atHome = await requests();
  expect(atHome.map(({ text }) => text.match(/LORE (high|winter|summer|rich|unset)/g))).toEqual([
    ['LORE summer', 'LORE unset'],
    ['LORE high', 'LORE winter', 'LORE rich'],
    ['LORE winter'],
  ]);

  const file = await api.get(`/lorebooks/${uuid}/export?format=sillytavern`);
  // Without RoleForge's notes, nothing but SillyTavern's own scan can read the file.
  for (const entry of Object.values(file.entries)) delete entry.extensions;
  await api.patch(`/campaigns/${campaign.id}/lorebooks`, { remove: [uuid] });
  await tavern.run('/rf-campaign none');
  await tavern.addNativeBook('Exported marsh', file);
  // The exported conditions need this engine, which SillyTavern 1.16.0 has off.
  const usual = await setPowerUser(tavern, { experimental_macro_engine: true });
  const exported = await requests().finally(() => setPowerUser(tavern, usual));
  expect(exported.map(({ raw }) => raw)).toEqual(atHome.map(({ raw }) => raw));
});
