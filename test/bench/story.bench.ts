/**
 * The lore step in the real SillyTavern, with and without 1,000 anchored changes: two campaigns of one world alternate
 * on the same chat. The step runs from RoleForge's interceptor to the host's WORLD_INFO_ACTIVATED.
 * The old messages are hidden, which keeps the host's own work on them out of both figures.
 */
import { type Tavern, withTavern } from '../support/browser/tavern';

const ENTRIES = 3000;
const CHANGES = 1000;
const ROUNDS = 3;
const GENERATIONS = 8;
const MAX_RATIO = 2;

const range = (length: number) => [...Array(length).keys()];
const median = (values: number[]) => values.toSorted((one, other) => one - other)[values.length >> 1];

function aChange(book: string, n: number) {
  const source = { anchor: `reply-${n}`, chatName: 'Bench', messageId: n, speaker: 'Marlow', excerpt: 'It happened.' };
  if (n % 5 > 0) {
    const amendment = { title: `Place ${n}`, addition: `Then came event ${n}.`, outdated: ['It is quiet.'] };
    return { kind: 'amend', source, target: { book, uid: n + 1 }, amendment };
  }
  const keywords = range(6).map((k) => `newcomer${n}x${k}`);
  return { kind: 'new', source, draft: { title: `Newcomer ${n}`, content: 'Just arrived.', keywords } };
}

async function prepare({ api, page }: Tavern): Promise<void> {
  const entries = range(ENTRIES).map((n) => ({ key: [`place${n}`], content: `Lore number ${n}. It is quiet.` }));
  const { uuid } = await api.post('/lorebooks', { name: 'World', entries });
  const { id: worldId } = await api.post('/worlds', { name: 'World' });
  await api.patch(`/worlds/${worldId}/lorebooks`, { add: [uuid] });
  await api.post('/campaigns', { worldId, name: 'Without' });
  const { id } = await api.post('/campaigns', { worldId, name: 'With' });
  await api.post(`/campaigns/${id}/story/changes`, {
    proposals: range(CHANGES).map((n) => aChange(uuid, n)),
    apply: true,
  });

  await page.evaluate(async (count) => {
    const { chat, eventSource, eventTypes, saveChat, reloadCurrentChat } = SillyTavern.getContext();
    for (let n = 0; n < count; n++) {
      const extra = { activeLorebookEntries: [], roleforge: { id: `reply-${n}`, version: 1, length: chat.length } };
      chat.push({ name: 'Wren', is_user: true, is_system: true, mes: 'And then?', extra: {} });
      chat.push({ name: 'Marlow', is_user: false, is_system: true, mes: 'It happened.', extra });
    }
    await saveChat();
    await reloadCurrentChat();

    const intercept = globalThis.roleforgeInterceptor;
    let start = 0;
    globalThis.roleforgeInterceptor = (...args) => {
      start = performance.now();
      return intercept(...args);
    };
    eventSource.on(eventTypes.WORLD_INFO_ACTIVATED, () => {
      globalThis.loreStepMs = performance.now() - start;
    });
  }, CHANGES);
}

async function timeGeneration(tavern: Tavern, campaign: string, generation: number): Promise<number> {
  const places = range(5).map((k) => `place${generation * 50 + k * 5 + 1}`);
  const { text } = await tavern.say(`We visit ${places.join(', ')}.`);
  if (text.includes(`Then came event ${generation * 50 + 1}.`) !== (campaign === 'With')) {
    throw new Error(`The prompt of "${campaign}" has the wrong version of its lore.`);
  }
  return tavern.page.evaluate(() => globalThis.loreStepMs);
}

await withTavern({}, async (tavern) => {
  await prepare(tavern);
  const times = { Without: [], With: [] };
  const firstGenerations = { Without: [], With: [] };
  for (const _ of range(ROUNDS)) {
    for (const campaign of ['Without', 'With']) {
      await tavern.run(`/rf-campaign ${campaign}`);
      for (const generation of range(GENERATIONS))
        (generation ? times : firstGenerations)[campaign].push(await timeGeneration(tavern, campaign, generation));
    }
  }

  console.log(`${ENTRIES} entries, ${2 * CHANGES} earlier messages; medians in ms`);
  for (const [label, { Without, With }] of Object.entries({
    'lore step': times,
    'first generation after binding': firstGenerations,
  })) {
    const [without, changed] = [median(Without), median(With)];
    const ratio = (changed / without).toFixed(2);
    console.log(`${label}: ${without.toFixed(1)} without, ${changed.toFixed(1)} with ${CHANGES} changes (${ratio}x)`);
  }
  const met = median(times.With) <= MAX_RATIO * median(times.Without);
  console.log(`Target, a lore step within ${MAX_RATIO}x: ${met ? 'met' : 'MISSED'}`);
});
