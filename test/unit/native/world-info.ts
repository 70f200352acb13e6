// A stand-in for SillyTavern's World Info module and endpoints. test/e2e/native-books.spec.ts meets the real ones.
import { vi } from 'vitest';
import { bookEdits } from '../../../client-extension/library/edits/book-edits';
import { startPlugin } from '../../support/plugin';
import { openPage } from '../library/page';
import { worldInfo } from './world-info-module';

/** A page whose server holds these World Info files, by name. */
export async function pageWithFiles(given: Record<string, object>) {
  const plugin = await startPlugin();
  const files = new Map(Object.entries(given).map(([name, file]) => [name, JSON.stringify(file)]));
  const server = { saves: 0, failsSaves: false, losesAnswers: false, isCoreDown: false };
  worldInfo.worldInfoCache.clear();
  worldInfo.reloadEditor = vi.fn();
  worldInfo.updateWorldInfoList = async () => void Object.assign(worldInfo, { world_names: [...files.keys()] });
  await worldInfo.updateWorldInfoList();

  async function answer(action, { name, data }) {
    if (action === 'list') return Response.json([...files.keys()].map((file_id) => ({ file_id })));
    if (action === 'get') return new Response(files.get(name) ?? '{"entries":{}}');
    if (server.failsSaves) return new Response(null, { status: 500 });
    server.saves++;
    files.set(name, JSON.stringify(data));
    if (server.losesAnswers) throw new TypeError('Failed to fetch');
    return Response.json({ ok: true });
  }

  vi.stubGlobal('document', globalThis.document ?? { querySelector: () => null });
  const page = openPage(plugin.origin);
  const saveListeners = [];
  const { on, emit } = page.host.eventSource;
  Object.assign(page.host.eventTypes, { WORLDINFO_UPDATED: 'worldinfo_updated' });
  Object.assign(page.host.eventSource, {
    on: (event, listener) => (event === 'chat' ? on(event, listener) : saveListeners.push(listener)),
    emit: (event, ...args) =>
      event === 'chat' ? emit(event) : Promise.all(saveListeners.map((each) => each(...args))),
  });
  page.network.intercept = (address, init) => {
    const action = /^\/api\/worldinfo\/(\w+)/.exec(address)?.[1];
    if (action) return answer(action, JSON.parse(init.body));
    return server.isCoreDown ? Promise.reject(new TypeError('Failed to fetch')) : undefined;
  };
  await page.library.ready();

  const file = (name) => JSON.parse(files.get(name));
  /** Changes the file past this page, as another device does. */
  function editElsewhere(name, change) {
    const changed = file(name);
    change(changed.entries);
    files.set(name, JSON.stringify(changed));
  }
  /** Changes a copy and caches it, as `saveWorldInfo` does. Returns the save that SillyTavern runs a second later. */
  function editInHost(name, change) {
    const data = structuredClone(worldInfo.worldInfoCache.get(name)) ?? file(name);
    change(data.entries);
    worldInfo.worldInfoCache.set(name, data);
    return async () => {
      if (!server.failsSaves) files.set(name, JSON.stringify(data));
      await page.host.eventSource.emit('worldinfo_updated', name, data);
    };
  }
  return { ...page, plugin, files, file, server, worldInfo, editElsewhere, editInHost, edits: bookEdits(page) };
}
