import { setMaxListeners } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { connectBackend } from '../../../client-extension/backend/backend';
import { openLibrary } from '../../../client-extension/library/library';

const realFetch = globalThis.fetch;

interface Chat {
  chatId: string | undefined;
  chat: object[];
  chatMetadata: { roleforge?: Record<string, unknown> };
}

/** The page's backend and library, talking to a plugin at `origin` from inside a bare stand-in for SillyTavern. */
export function openPage(origin: string) {
  const lifetime = new AbortController();
  const chatListeners: (() => void)[] = [];
  const host = {
    chatId: 'first' as string | undefined,
    chat: [] as object[],
    chatMetadata: {} as Chat['chatMetadata'],
    characterId: 0,
    characters: [{ avatar: 'Marlow.png', name: 'Marlow' }],
    groups: [],
    eventTypes: { CHAT_CHANGED: 'chat' },
    eventSource: { on: (_: string, listener: () => void) => chatListeners.push(listener), removeListener() {} },
    getRequestHeaders: () => ({ 'Content-Type': 'application/json' }),
    saveMetadata: async () => {},
    t: (strings: TemplateStringsArray, ...values: unknown[]) => String.raw({ raw: strings }, ...values),
  };
  const network = { origin, requests: [] as string[] };
  vi.stubGlobal('SillyTavern', { getContext: () => host });
  vi.stubGlobal('fetch', (address: string, init: RequestInit) => {
    if (!address.startsWith('/')) return realFetch(address, init);
    network.requests.push(address);
    return realFetch(network.origin + address, init);
  });
  setMaxListeners(0, lifetime.signal);
  onTestFinished(() => lifetime.abort());

  function openChat(chat: Partial<Chat>) {
    Object.assign(host, { chatId: 'another', chat: [], chatMetadata: {} }, chat);
    for (const listener of chatListeners) listener();
  }

  const backend = connectBackend(lifetime.signal);
  return { backend, library: openLibrary(backend, lifetime.signal), host, network, openChat, signal: lifetime.signal };
}
