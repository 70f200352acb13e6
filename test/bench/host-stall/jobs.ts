import { UNPARSED_JSON } from '../../../shared/contract/jobs';
import { heavyBooks, heavyFragments, prose, worldInfo } from './files';

export type Send = (method: string, path: string, body?: object, contentType?: string) => Promise<Response>;
/** Runs one job, and resolves to its answer's bytes, or to nothing if it was refused. */
export type Measure = (name: string, job: () => Promise<Response>) => Promise<Uint8Array | undefined>;

const parsed = (bytes: Uint8Array | undefined) => bytes && JSON.parse(new TextDecoder().decode(bytes));
const encode = (text: string) => new TextEncoder().encode(text);

export async function runLongJobs(send: Send, measure: Measure, scale: number): Promise<void> {
  const job = (name: string, ...request: Parameters<Send>) => measure(name, () => send(...request));
  const world = await (await send('POST', '/worlds', { name: 'Bench' })).json();

  for (const count of [20_000, 100_000].map((full) => Math.round(full * scale))) {
    const book = parsed(await job(`import ${count}`, 'POST', '/lorebooks/import', worldInfo(count)));
    if (!book) continue;
    const { uuid } = book;
    await send('PATCH', `/worlds/${world.id}/lorebooks`, { add: [uuid] });
    await job(`export ${count}`, 'GET', `/lorebooks/${uuid}/export`);
    await job(`load ${count}`, 'GET', `/lorebooks/${uuid}`);
    const edit = (sticky: number) => ({
      operations: Array.from({ length: count }, (_, uid) => ({ op: 'update', book: uuid, uid, fields: { sticky } })),
    });
    const asThePageSends = encode(JSON.stringify(edit(1)));
    const step = parsed(await job(`edit ${count}`, 'POST', '/entries/batch', asThePageSends, UNPARSED_JSON));
    if (step) await job(`undo ${count}`, 'POST', `/steps/${step.stepId}/undo`, {});
    await job(`edit ${count}, parsed by SillyTavern`, 'POST', '/entries/batch', edit(2));
  }

  const text = encode(prose(60 * 2 ** 20 * scale));
  const fragment = parsed(await job('seal a fragment', 'POST', `/worlds/${world.id}/fragments?filename=a.txt`, text));
  if (fragment) await job('open all of it', 'POST', `/fragments/${fragment.id}/open`, {});
  if (fragment) await job('read all of it', 'GET', `/fragments/${fragment.id}`);
  await job('map', 'POST', '/neural-map', { worldId: world.id });
  // The automatic snapshot is this same work, started by the worker's own timer.
  await job('snapshot', 'POST', '/snapshots');
  const backup = await job('backup', 'GET', '/backup');
  if (backup) await job('restore', 'POST', '/backup/restore', backup);
}

async function useBook(send: Send, measure: Measure, name: string, uuid: string): Promise<void> {
  const world = await (await send('POST', '/worlds', { name })).json();
  await send('PATCH', `/worlds/${world.id}/lorebooks`, { add: [uuid] });
  await measure(`${name}: export`, () => send('GET', `/lorebooks/${uuid}/export`));
  await measure(`${name}: check-up`, () => send('GET', `/lorebooks/${uuid}/checkup`));
  await measure(`${name}: map`, () => send('POST', '/neural-map', { worldId: world.id }));
}

export async function runHeavyFiles(send: Send, measure: Measure, scale: number, only = ''): Promise<void> {
  const world = await (await send('POST', '/worlds', { name: 'Heavy files' })).json();
  const targets = { '/lorebooks/import': heavyBooks, [`/worlds/${world.id}/fragments`]: heavyFragments };
  for (const [path, files] of Object.entries(targets)) {
    for (const [name, make] of Object.entries(files(scale))) {
      if (!new RegExp(only).test(name)) continue;
      const file = make();
      const stored = parsed(await measure(name, () => send('POST', `${path}?filename=${name}`, file)));
      if (stored?.uuid) await useBook(send, measure, name, stored.uuid);
    }
  }
}
