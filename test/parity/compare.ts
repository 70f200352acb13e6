import { importBook } from '../support/browser/lore';
import type { Tavern } from '../support/browser/tavern';
import { playInPage } from './play-in-page';
import type { ChatKind, Story } from './random-story';

export interface Scenario extends ChatKind {
  readonly completion: 'chat' | 'text';
  /** This scenario's share of a run's cases. Chat completion is slower, as it counts each prompt part on the server. */
  readonly share: number;
}

export const SCENARIOS: readonly Scenario[] = [
  { completion: 'chat', group: false, share: 0.2 },
  { completion: 'text', group: false, share: 0.5 },
  { completion: 'text', group: true, share: 0.2 },
  { completion: 'chat', group: true, share: 0.1 },
];

export const nameOf = ({ completion, group }: Scenario) =>
  `${completion} completion in a ${group ? 'group' : 'one-to-one'} chat`;

/** A case is one request, built once after the host's scan and once after ours. */
export interface Tally {
  cases: number;
  /** How many cases have at least one entry in their prompt. */
  withLore: number;
  readonly differences: string[];
}

export async function openScenario(tavern: Tavern, { completion, group }: Scenario): Promise<void> {
  const names = await tavern.page.evaluate(() => SillyTavern.getContext().characters.map(({ name }) => name));
  if (!names.includes('Tamsin')) await tavern.addCharacter({ name: 'Tamsin' });
  await tavern.setCompletion(completion);
  await (group ? tavern.openGroup(['Marlow.png', 'Tamsin.png']) : tavern.openCharacter('Marlow'));
}

const engineOfLastReply = (tavern: Tavern) =>
  tavern.page.evaluate(
    () => SillyTavern.getContext().chat.findLast(({ extra }) => extra?.roleforge)?.extra.roleforge.detail.engine,
  );

async function play(tavern: Tavern, story: Story, engine: 'sillytavern' | 'roleforge') {
  const sent = await tavern.page.evaluate(playInPage, { story, byHost: engine === 'sillytavern' });
  // Without this, an engine that had fallen back on the host would agree with it perfectly.
  if ((await engineOfLastReply(tavern)) !== engine)
    throw new Error(`Story ${story.seed} was not scanned by ${engine}.`);
  return sent;
}

async function playWithOurs(tavern: Tavern, story: Story, files: readonly object[]) {
  if (files.length === 0) {
    await tavern.run('/rf-engine on');
    return play(tavern, story, 'roleforge').finally(() => tavern.run('/rf-engine off'));
  }
  const { api } = tavern;
  const uuids: string[] = [];
  for (const [at, file] of files.entries()) uuids.push(await importBook(tavern, `lib${at}`, file));
  const world = await api.post<{ id: number }>('/worlds', { name: 'Parity' });
  await api.post('/campaigns', { worldId: world.id, name: 'Parity' });
  await api.patch(`/worlds/${world.id}/lorebooks`, { add: uuids });
  await tavern.run('/rf-campaign Parity');
  try {
    return await play(tavern, story, 'roleforge');
  } finally {
    await tavern.run('/rf-campaign none');
    await api.delete(`/worlds/${world.id}`);
    for (const uuid of uuids) await api.delete(`/lorebooks/${uuid}`);
  }
}

function describeDifference(host = '', ours = ''): string {
  const at = [...host].findIndex((_, index) => host[index] !== ours[index]);
  const around = (body: string) => body.slice(Math.max(0, at - 80), at + 160);
  return `\n  host: ${around(host)}\n  ours: ${around(ours)}`;
}

/** Plays each story with SillyTavern's scan and with ours, and compares the requests byte for byte. */
export async function compare(tavern: Tavern, stories: Iterable<Story>): Promise<Tally> {
  const tally: Tally = { cases: 0, withLore: 0, differences: [] };
  for (const story of stories) {
    const host = await play(tavern, story, 'sillytavern');
    const ours = await playWithOurs(
      tavern,
      story,
      story.library.map(({ entries }) => ({ entries })),
    );
    tally.cases += host.length;
    tally.withLore += host.filter(({ body }) => /\[[a-z]+[\d.-]+\] /.test(body)).length;
    const at = (host.length < ours.length ? ours : host).findIndex(
      (_, index) => host[index]?.body !== ours[index]?.body,
    );
    if (at === -1) continue;
    tally.differences.push(
      `story ${story.seed}, request ${at} (${host[at]?.step})${describeDifference(host[at]?.body, ours[at]?.body)}`,
    );
  }
  return tally;
}
