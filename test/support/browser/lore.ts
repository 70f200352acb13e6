import type { Tavern } from './tavern';

type Fields = Record<string, unknown>;

/** An entry in SillyTavern's file format, with the values that its editor gives a new one. */
export function nativeEntry(uid: number, fields: Fields = {}): Fields {
  return {
    uid,
    key: [],
    keysecondary: [],
    comment: '',
    content: '',
    constant: false,
    vectorized: false,
    selective: true,
    selectiveLogic: 0,
    order: 100,
    position: 0,
    disable: false,
    probability: 100,
    useProbability: true,
    depth: 4,
    group: '',
    groupWeight: 100,
    ...fields,
  };
}

/** A World Info file whose entries are numbered from 0. */
export function nativeBook(entries: readonly Fields[]): { entries: Record<number, Fields> } {
  return { entries: Object.fromEntries(entries.map((fields, uid) => [uid, nativeEntry(uid, fields)])) };
}

let campaigns = 0;

/** Binds the open chat to a new campaign with these library books. */
export async function playWith(tavern: Tavern, uuids: readonly string[]): Promise<{ id: number; name: string }> {
  const { api } = tavern;
  const name = `Campaign ${++campaigns}`;
  const world = await api.post<{ id: number }>('/worlds', { name: `World ${campaigns}` });
  const campaign = await api.post<{ id: number; name: string }>('/campaigns', { worldId: world.id, name });
  await api.patch(`/campaigns/${campaign.id}/lorebooks`, { add: uuids });
  await tavern.run(`/rf-campaign ${name}`);
  return campaign;
}

/** Makes a library book under RoleForge's rules, and gives its uuid. */
export async function writeBook(tavern: Tavern, name: string, entries: readonly Fields[], settings?: Fields) {
  const { uuid } = await tavern.api.post<{ uuid: string }>('/lorebooks', { name, settings });
  for (const entry of entries) await tavern.api.post(`/lorebooks/${uuid}/entries`, entry);
  return uuid;
}

/** Imports a World Info file into the library, and gives its uuid. */
export async function importBook(tavern: Tavern, name: string, file: object): Promise<string> {
  const route = `/lorebooks/import?filename=${encodeURIComponent(name)}.json`;
  return (await tavern.api.post<{ uuid: string }>(route, Buffer.from(JSON.stringify(file)))).uuid;
}

/** Sets the switch that sends SillyTavern's own books through the engine, as a user does. */
export async function scanNativeBooks(tavern: Tavern, on: boolean): Promise<void> {
  await tavern.run('/rf settings');
  const control = tavern.page.getByRole('switch', { name: 'Let RoleForge scan your World Info' });
  await control.setChecked(on);
  await tavern.page.keyboard.press('Escape');
  await control.waitFor({ state: 'detached' });
}

/** SillyTavern's prompt manager starts dry runs on a timer, and they roll dice, run macros and take time. */
export function stopDryRuns(tavern: Tavern): Promise<void> {
  return tavern.page.evaluate(async (module) => {
    (await import(module)).promptManager.tryGenerate = async () => {};
  }, '/scripts/openai.js');
}
