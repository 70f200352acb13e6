import { expect } from 'vitest';
import { nativeDriver } from '../../../server-plugin/drivers/native-driver';
import { wasmDriver } from '../../../server-plugin/drivers/wasm-driver';
import { routes } from '../../../shared/contract/routes';

/** Both drivers where better-sqlite3 loads. `EXPECTED_DRIVER` makes sure that it did: see drivers.test.ts. */
export const DRIVERS = [nativeDriver(), await wasmDriver()].filter(Boolean);

export const AWKWARD_TEXT =
  '\ufeffNUL\0, half \ud83d and \udc00, marker \ufdd0\ufdd00041, 🜂 "\'; DROP TABLE Lorebooks; --';

/** A book whose entries have these texts, and the uids 1, 2, 3 and so on. */
export function aBook(client, name = 'Harbour', texts = []) {
  return client.call(routes.createBook, { body: { name, entries: texts.map((content) => ({ content })) } });
}

export async function aCampaign(client) {
  const world = await client.call(routes.createWorld, { body: { name: 'Saltmere' } });
  const campaign = await client.call(routes.createCampaign, { body: { worldId: world.id, name: 'Low tide' } });
  return { world, campaign };
}

export const entriesOf = (client, { uuid }) => client.call(routes.listEntries, { params: { uuid } });
export const textsOf = async (client, book) => (await entriesOf(client, book)).map(({ content }) => content);
export const bookNames = async (client) => (await client.call(routes.listBooks)).map(({ name }) => name);

export const edit = (client, { uuid }, uid, body) => client.call(routes.updateEntry, { params: { uuid, uid }, body });
export const remove = (client, { uuid }, uid) => client.call(routes.deleteEntry, { params: { uuid, uid } });
export const add = (client, { uuid }, body) => client.call(routes.addEntry, { params: { uuid }, body });

export const batch = (client, ...operations) => client.call(routes.batch, { body: { operations } });
export const undo = (client, { stepId }, body = {}) => client.call(routes.undoStep, { params: { id: stepId }, body });

export const jsonFile = (document) => new TextEncoder().encode(JSON.stringify(document));

/** What a refusal is matched against: its status, and words that its message holds. */
export const refusal = (status, words = '', more = {}) => ({
  status,
  message: expect.stringContaining(words),
  ...more,
});

/** The status and error of a refused `send`. */
export async function answerOf(sent) {
  const response = await sent;
  return { status: response.status, ...(await response.json()).error };
}
