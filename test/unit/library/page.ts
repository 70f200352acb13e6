import { setMaxListeners } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { connectBackend } from '../../../client-extension/backend/backend';
import { pluginTransport } from '../../../client-extension/backend/plugin/plugin-transport';
import { openLibrary } from '../../../client-extension/library/library';

const realFetch = globalThis.fetch;

type Listener = (...args: unknown[]) => unknown;

interface Chat {
  chatId: string | undefined;
  characterId: number;
  groupId: string | undefined;
  chat: object[];
  chatMetadata: { roleforge?: Record<string, unknown> };
}

/** `fetch` is stubbed globally, so a write that is retried after its test has ended would reach the next test's plugin. */
function transportUntil(lifetime: AbortSignal) {
  const transport = pluginTransport(lifetime);
  const request = (...args) => (lifetime.aborted ? new Promise(() => {}) : transport.request(...args));
  return { ...transport, request };
}

/** The page's backend and library, talking to a plugin at `origin` from inside a bare stand-in for SillyTavern. */
export function openPage(origin: string, earlierChatListeners: Listener[] = []) {
  const lifetime = new AbortController();
  const listeners: Record<string, Listener[]> = { chat: [...earlierChatListeners] };
  const host = {
    chatId: 'first' as string | undefined,
    chat: [] as object[],
    chatMetadata: {} as Chat['chatMetadata'],
    characterId: 0,
    characters: ['Marlow', 'Wren'].map((name) => ({ avatar: `${name}.png`, name })),
    groups: [{ id: '17', name: 'The crew' }],
    eventTypes: { CHAT_CHANGED: 'chat' },
    eventSource: {
      on: (event: string, listener: Listener) => listeners[event].push(listener),
      makeFirst(event: string, listener: Listener) {
        listeners[event] = [listener, ...listeners[event].filter((other) => other !== listener)];
      },
      removeListener() {},
      emit: (event: string, ...args: unknown[]) => Promise.all(listeners[event].map((listener) => listener(...args))),
    },
    getRequestHeaders: () => ({ 'Content-Type': 'application/json' }),
    saveMetadata: async () => {},
    t: String.raw,
  };
  const network = {
    origin,
    requests: [] as string[],
    /** May answer a request in the plugin's place. */
    intercept: (_address: string, _init: RequestInit): Promise<Response> | undefined => undefined,
  };
  const toasts: string[] = [];
  const toast = (message: string) => toasts.push(message);
  vi.stubGlobal('toastr', { success: toast, info: toast, warning: toast, error: toast });
  vi.stubGlobal('SillyTavern', { getContext: () => host });
  vi.stubGlobal('fetch', (address: string, init: RequestInit) => {
    if (!address.startsWith('/')) return realFetch(address, init);
    network.requests.push(address);
    return network.intercept(address, { method: 'GET', ...init }) ?? realFetch(network.origin + address, init);
  });
  setMaxListeners(0, lifetime.signal);
  onTestFinished(() => lifetime.abort());

  function openChat(chat: Partial<Chat>) {
    Object.assign(host, { chatId: 'another', chat: [], chatMetadata: {} }, chat);
    void host.eventSource.emit('chat');
  }

  const backend = connectBackend(lifetime.signal, transportUntil(lifetime.signal));
  const library = openLibrary(backend, lifetime.signal);
  return { backend, library, host, network, toasts, openChat, signal: lifetime.signal };
}
