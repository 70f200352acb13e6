import { seededRandom } from '../../shared/engine/seeded-random';
import type { Tavern } from '../support/browser/tavern';
import { openScenario } from './compare';

type PlacementCase = ReturnType<typeof placementCase>;

const SLOTS = ['worldInfoBefore', 'worldInfoAfter', 'dialogueExamples', 'chatHistory'];

/**
 * Constant entries at every position, under settings that may close any of them, and a message that quotes some.
 * Each text holds a mark that nothing else in a prompt has, and that no regex script or formatting changes.
 */
function placementCase(seed: number) {
  const random = seededRandom(seed);
  const of = (odds: number) => random() < odds;
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)] as Item;
  const entries = Array.from({ length: 12 }, (_, uid) => {
    const mark = `mark${uid}x`;
    const content = pick([
      `The road to ${mark} is long.`,
      `${mark} is by the road.\r\n\r\n\r\n  It has a gate, {{user}}. `,
      `<START>\n{{user}}: Where is ${mark}?\n{{char}}: Down the road.`,
      `{{char}}: I was born in ${mark}, \\{\\{user\\}\\}.`,
      `Secret ${mark}`,
      of(0.5) ? '' : mark,
    ]);
    const where = { position: of(0.04) ? 9 : uid % 8, depth: pick([0, 1, 4]), role: pick([0, 1, 2]) };
    return {
      uid,
      mark,
      key: [],
      constant: true,
      order: 100,
      content,
      ...where,
      outletName: pick(['used', 'unused', '']),
    };
  });
  const quoted = entries.filter(({ content }) => !content.includes('{') && content !== '' && of(0.3));
  return {
    seed,
    entries,
    message: [...(of(0.5) || quoted.length === 0 ? ['They say:'] : []), ...quoted.map(({ content }) => content)].join(
      ' ',
    ),
    slotsOff: SLOTS.filter(() => of(0.2)),
    format: of(0.15) ? 'Lore follows.' : '[{0}]',
    storyString: `{{description}}\n${['{{wiBefore}}', '{{loreAfter}}'].filter(() => of(0.7)).join('\n')}\n{{outlet::used}}`,
    instruct: of(0.5),
    examples: pick(['normal', 'normal', 'stripped', 'squeezed']),
    noteInterval: of(0.7) ? 1 : 0,
    regex: of(0.5),
    collapse: of(0.3),
  };
}

/** Runs in the page: sends each case's message, answers it there, and gives the request with the reply's record. */
async function playPlacementCases(cases: PlacementCase[]) {
  const worldInfo = await ((path) => import(path))('/scripts/world-info.js');
  const context = () => SillyTavern.getContext();
  const { powerUserSettings: power, chatCompletionSettings: preset, extensionSettings, chatMetadata, chat } = context();
  const { order } = preset.prompt_order.find(({ character_id }) => character_id === 100001);
  const main = preset.prompts.find(({ identifier }) => identifier === 'main');
  const character = context().characters[context().characterId];

  const before = structuredClone({ power, order, main, format: preset.wi_format });

  function apply(one) {
    // The stories that share this page leave their books behind.
    character.data.extensions.world = '';
    chatMetadata.world_info = '';
    power.persona_description_lorebook = '';
    worldInfo.worldInfoCache.set('Places', {
      entries: Object.fromEntries(one.entries.map((entry) => [entry.uid, entry])),
    });
    const settings = { world_info_budget: 100, world_info_budget_cap: 0, world_info_min_activations: 0 };
    worldInfo.updateWorldInfoSettings(settings, ['Places']);
    for (const prompt of order) prompt.enabled = !one.slotsOff.includes(prompt.identifier);
    Object.assign(main, { content: 'Write. {{outlet::used}}' });
    preset.wi_format = one.format;
    Object.assign(power, {
      strip_examples: one.examples === 'stripped',
      collapse_newlines: one.collapse,
      tokenizer: 0,
    });
    power.context.story_string = one.storyString;
    power.instruct.enabled = one.instruct;
    // The card's own example is too long for the context, and SillyTavern adds none after the first that does not fit.
    character.mes_example = `<START>\n{{char}}: ${one.examples === 'squeezed' ? 'Hm, '.repeat(20_000) : 'Hm.'}`;
    Object.assign(chatMetadata, { note_prompt: 'A note.', note_interval: one.noteInterval });
    document.querySelector('#extension_floating_prompt').value = 'A note.';
    const script = (findRegex, replaceString) => ({ findRegex, replaceString, placement: [5], promptOnly: true });
    extensionSettings.regex = one.regex ? [script('/road/g', 'river'), script('/^Secret.*/', '')] : [];
  }

  const realFetch = globalThis.fetch;
  let request = '';
  globalThis.fetch = async (url, init) => {
    if (/\/api\/backends\/.*\/generate$/.test(String(url))) {
      const { prompt, messages } = JSON.parse(init.body);
      request = prompt ?? messages.map(({ content }) => content).join('\n');
      return Response.json({ choices: [{ index: 0, text: 'So.', message: { role: 'assistant', content: 'So.' } }] });
    }
    return /api\/(ping|chats\/save|settings\/save|stats)/.test(String(url)) ? Response.json({}) : realFetch(url, init);
  };
  try {
    const played = [];
    for (const one of cases) {
      await context().clearChat();
      chat.splice(1);
      apply(one);
      document.querySelector('#send_textarea').value = one.message;
      await context().generate('normal');
      const { activeLorebookEntries: entries, roleforge } = chat.at(-1).extra;
      played.push({ request, entries, engine: roleforge.detail.engine });
    }
    return played;
  } finally {
    globalThis.fetch = realFetch;
    Object.assign(power, before.power);
    Object.assign(order, before.order);
    Object.assign(main, before.main);
    preset.wi_format = before.format;
  }
}

const count = (text: string, mark: string) => text.split(mark).length - 1;

/** Plays this many cases under each kind of completion with each engine, and lists what the records got wrong. */
export async function checkPlacementCases(tavern: Tavern, casesEach: number) {
  const wrong: object[] = [];
  const outcomes = new Set<string>();
  let lastSeed = 0;
  for (const completion of ['chat', 'text'] as const) {
    await openScenario(tavern, { completion, group: false, share: 1 });
    for (const engine of ['roleforge', 'sillytavern']) {
      await tavern.run(`/rf-engine ${engine === 'roleforge' ? 'on' : 'off'}`);
      const cases = Array.from({ length: casesEach }, () => placementCase(++lastSeed));
      for (const [at, played] of (await tavern.page.evaluate(playPlacementCases, cases)).entries()) {
        const { entries, message, slotsOff, seed } = cases[at];
        if (played.engine !== engine || played.entries.length !== entries.length) wrong.push({ seed, ...played });
        const sentMessage = completion === 'chat' && slotsOff.includes('chatHistory') ? '' : message;
        for (const { uid, unplaced } of played.entries) {
          const { mark, content, position } = entries[uid];
          const arrived = count(played.request, mark) > count(sentMessage, mark);
          if (arrived === Boolean(unplaced)) wrong.push({ seed, content, position, unplaced, request: played.request });
          outcomes.add(unplaced ?? 'delivered');
        }
      }
    }
  }
  return { wrong, outcomes };
}
