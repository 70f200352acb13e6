import { batch, computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import { noop } from 'lodash-es';
import { errorMessage } from '../../shared/errors/error-message';
import { booleanSetting } from '../host/settings';
import { unlessAborted } from '../host/unless-aborted';
import type { Home, MoveOutcome } from './move-library';
import type { PageTransport } from './page/page-transport';
import type { StreamListener, Transport } from './transport';

/** A move waits this long for the writes under way. One that holds a model's job open ends only by a later write. */
const WRITES_WAIT_MS = 10_000;
/** Installing the plugin takes a restart of the server, and so longer than this. */
const PLUGIN_LOOK_INTERVAL_MS = 10_000;
const PLUGIN_LOOK_WAIT_MS = 2000;

export type MoveState = MoveOutcome | { readonly kind: 'moving' };

/** The two places where the core can run, and which of them this account uses. */
export interface Homes {
  /** `undefined` until SillyTavern has said whether it has the plugin. */
  readonly active: ReadonlySignal<Home | undefined>;
  /** The page's home, which can be called while the plugin is the active one. */
  readonly page: PageTransport;
  /** Reaches whichever home is active. */
  readonly transport: Transport;
  /** How the move of the page's library into the plugin stands. */
  readonly move: ReadonlySignal<MoveState>;
  /** Tries a failed move again, or goes on with the library that the user has chosen. Never rejects. */
  settleMove(choice?: Home): Promise<void>;
  /** For a user who has removed the plugin for good. Its library stays on the server, and is used if it returns. */
  forgetPlugin(): void;
}

/**
 * The plugin is the home once it has answered and the page's library, if there is one, has moved or been passed over.
 * From then on its absence is an outage, in any tab of the account.
 */
export function chooseHome(plugin: Transport, page: PageTransport, lifetime: AbortSignal): Homes {
  const usesPlugin = booleanSetting('usesPlugin', false);
  const move = signal<MoveState>({ kind: 'settled' });
  const isPageInUse = signal(false);
  const active = computed<Home | undefined>(() => {
    if (move.value.kind === 'moving') return 'page';
    if (usesPlugin.value) return 'plugin';
    return isPageInUse.value ? 'page' : undefined;
  });
  const current = computed(() => (active.value === 'page' ? page : plugin));
  const writesUnderWay = new Set<Promise<unknown>>();
  let settling: Promise<void> | undefined;

  function onCopying(): void {
    move.value = { kind: 'moving' };
  }

  async function runMove(choice?: Home): Promise<MoveOutcome> {
    if (active.peek() === 'page') {
      await unlessAborted(Promise.allSettled(writesUnderWay), AbortSignal.timeout(WRITES_WAIT_MS)).catch(noop);
    }
    if (!(await page.findLibrary().catch(() => false))) return { kind: 'settled' };
    return (await import('./move-library')).moveLibrary({ plugin, page, onCopying }, choice);
  }

  function onOutcome(outcome: MoveOutcome): void {
    settling = undefined;
    batch(() => {
      move.value = outcome;
      if (outcome.kind === 'settled' || outcome.kind === 'moved') usesPlugin.value = true;
      else isPageInUse.value = true;
    });
  }

  function settleMove(choice?: Home): Promise<void> {
    if (settling && choice) return settling.then(() => settleMove(choice));
    // At once, so that a plugin whose library does not open can show its recovery screen.
    if (choice === 'plugin') usesPlugin.value = true;
    settling ??= runMove(choice).then(onOutcome, (error) =>
      onOutcome({ kind: 'failed', message: errorMessage(error) }),
    );
    return settling;
  }

  const stop = plugin.status.subscribe((status) => {
    if (status === 'ready') void settleMove();
    else if (status === 'missing') {
      isPageInUse.value = true;
      if (!settling) move.value = { kind: 'settled' };
    }
  });
  lifetime.addEventListener('abort', stop);

  const firstChoice = new Promise<void>((resolve) => {
    const stopWaiting = active.subscribe((home) => home && resolve());
    lifetime.addEventListener('abort', stopWaiting);
  });

  /** Resolves once the home is known, or the server is out of reach. It does not wait for a move. */
  async function checkStatus(): Promise<void> {
    await plugin.checkStatus();
    if (active.peek() || !settling) return;
    await firstChoice;
  }

  async function read<Result>(use: (transport: Transport) => Promise<Result>): Promise<Result> {
    if (!active.peek()) await checkStatus();
    return use(current.peek());
  }

  let lookedAt = Date.now();
  let looking: Promise<void> | undefined;

  /** Another device may have moved the library into a new plugin while this tab stayed in view. */
  function lookForPluginIfDue(): void {
    if (active.peek() !== 'page' || Date.now() - lookedAt < PLUGIN_LOOK_INTERVAL_MS) return;
    lookedAt = Date.now();
    looking = unlessAborted(plugin.checkStatus(), AbortSignal.timeout(PLUGIN_LOOK_WAIT_MS))
      .catch(noop)
      .then(() => {
        looking = undefined;
      });
  }

  /** Reads go on from the page during a move, so that messages have their lore. A write there would be left behind. */
  async function write<Result>(use: (transport: Transport) => Promise<Result>): Promise<Result> {
    if (!active.peek()) await checkStatus();
    lookForPluginIfDue();
    if (looking) await looking;
    while (settling && active.peek() === 'page') await settling;
    const answer = use(current.peek());
    writesUnderWay.add(answer);
    return answer.finally(() => writesUnderWay.delete(answer));
  }
  const callFor = ({ method }: { method: string }) => (method === 'GET' ? read : write);

  function listen(listener: StreamListener, until: AbortSignal): void {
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
    until.addEventListener('abort', stopListening);
  }

  const transport: Transport = {
    status: computed(() => {
      const status = current.value.status.value;
      return !active.value && status === 'ready' ? 'checking' : status;
    }),
    hasLibrary: computed(() => current.value.hasLibrary.value),
    versions: plugin.versions,
    // In the page's home too, since that is how a newly installed plugin is found.
    checkStatus,
    request: (route, ...rest) => callFor(route)((home) => home.request(route, ...rest)),
    fetch: (request, options) => callFor(request)((home) => home.fetch(request, options)),
    catchUp: () => read((home) => home.catchUp()),
    url: (...call) => current.peek().url(...call),
    newJob: () => current.peek().newJob(),
    listen,
  };
  const forgetPlugin = () => {
    usesPlugin.value = false;
  };
  return { active, page, transport, move, settleMove, forgetPlugin };
}
