import { computed, effect, type ReadonlySignal, untracked } from '@preact/signals';
import { booleanSetting } from '../host/settings';
import type { PageTransport } from './page/page-transport';
import type { StreamListener, Transport } from './transport';

export type Home = 'plugin' | 'page';

/** The two places where the core can run, and which of them this account uses. */
export interface Homes {
  /** `undefined` until SillyTavern has said whether it has the plugin. */
  readonly active: ReadonlySignal<Home | undefined>;
  /** The page's home, which can be called while the plugin is the active one. */
  readonly page: PageTransport;
  /** Reaches whichever home is active. */
  readonly transport: Transport;
  /** For a user who has removed the plugin for good. Its library stays on the server, and is used if it returns. */
  forgetPlugin(): void;
}

/** The plugin is the home once it has answered, in any tab of the account. From then on its absence is an outage. */
export function chooseHome(plugin: Transport, page: PageTransport, lifetime: AbortSignal): Homes {
  const usesPlugin = booleanSetting('usesPlugin', false);
  let chosen: Home | undefined;
  const active = computed(() => {
    if (plugin.status.value === 'ready' || usesPlugin.value) chosen = 'plugin';
    else if (plugin.status.value === 'missing') chosen = 'page';
    return chosen;
  });
  const stop = plugin.status.subscribe((status) => {
    if (status === 'ready') usesPlugin.value = true;
  });
  lifetime.addEventListener('abort', stop);

  const current = computed(() => (active.value === 'page' ? page : plugin));
  function onceChosen<Result>(use: (transport: Transport) => Promise<Result>): Promise<Result> {
    return active.peek() ? use(current.peek()) : plugin.checkStatus().then(() => use(current.peek()));
  }

  function listen(listener: StreamListener, signal: AbortSignal): void {
    let previous = current.peek();
    const stopListening = effect(() => {
      const transport = current.value;
      const listening = new AbortController();
      untracked(() => {
        // The other home's books may have the same ids and revisions.
        if (transport !== previous) listener({ kind: 'event', name: 'library.restored', payload: {} });
        transport.listen(listener, listening.signal);
      });
      previous = transport;
      return () => listening.abort();
    });
    signal.addEventListener('abort', stopListening);
  }

  const transport: Transport = {
    status: computed(() => current.value.status.value),
    hasLibrary: computed(() => current.value.hasLibrary.value),
    versions: plugin.versions,
    // In the page's home too, since that is how a newly installed plugin is found.
    checkStatus: plugin.checkStatus,
    request: (...call) => onceChosen((home) => home.request(...call)),
    fetch: (...call) => onceChosen((home) => home.fetch(...call)),
    catchUp: () => onceChosen((home) => home.catchUp()),
    url: (...call) => current.peek().url(...call),
    newJob: () => current.peek().newJob(),
    listen,
  };
  const forgetPlugin = () => {
    usesPlugin.value = false;
  };
  return { active, page, transport, forgetPlugin };
}
