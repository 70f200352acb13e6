import { setMaxListeners } from 'node:events';
import { signal } from '@preact/signals';
import { onTestFinished, vi } from 'vitest';
import { startGeneration } from '../../../client-extension/generation/generation';
import { newEntry } from '../../../shared/lore/entry';
import { isScanned } from '../../../shared/lore/message';
import { toNativeEntry } from '../../../shared/lore/native-entry';

class EventSource {
  #listeners = new Map();
  get events() {
    return Object.fromEntries(this.#listeners);
  }
  #of = (event) => this.#listeners.get(event) ?? [];
  #without = (event, listener) => this.#of(event).filter((other) => other !== listener);
  on = (event, listener) => this.#listeners.set(event, [...this.#of(event), listener]);
  makeLast = (event, listener) => this.#listeners.set(event, [...this.#without(event, listener), listener]);
  makeFirst = (event, listener) => this.#listeners.set(event, [listener, ...this.#without(event, listener)]);
  removeListener = (event, listener) => this.#listeners.set(event, this.#without(event, listener));
  async emit(event, ...args) {
    for (const listener of this.#of(event)) await listener(...args);
  }
}

/**
 * SillyTavern's generation, cut down to the order of its events, for what other extensions can do between them.
 * Its own scan knows only plain keys in the latest message. A test mocks `host/lore/world-info-modules` with `modules`.
 */
export class FakeHost {
  static readonly modules = {
    worldInfo: {
      getWorldInfoSettings: () => ({ world_info_depth: 1, world_info_budget: 100 }),
      getSortedEntries: () => FakeHost.#current.load(),
      worldInfoCache: new Map(),
    },
    authorsNote: { shouldWIAddPrompt: true },
    utils: { getStringHash: (text) => text.length },
    script: { getMaxPromptTokens: () => 10_000 },
    regex: { getRegexedString: (text) => text, regex_placement: {} },
  };
  static #current: FakeHost;

  readonly eventSource = new EventSource();
  readonly eventTypes = new Proxy({}, { get: (_, name) => name });
  readonly chat = [{ name: 'Marlow', mes: 'Welcome.' }];
  readonly chatMetadata = {};
  readonly extensionSettings = {};
  readonly extensionPrompts = {};
  readonly setExtensionPrompt = (key, value, _position, _depth, scan, _role, filter) => {
    this.extensionPrompts[key] = { value, scan, filter };
  };
  readonly SlashCommandParser = { commands: {} };
  readonly characters = [];
  readonly groups = [];
  readonly chatCompletionSettings = {};
  readonly powerUserSettings = { context: { story_string: '{{wiBefore}} {{wiAfter}}' }, instruct: {}, sysprompt: {} };
  readonly isToolCallingSupported = () => true;
  readonly t = String.raw;
  readonly getTokenCountAsync = async (text) => text.length;
  readonly saveSettingsDebounced = () => {};
  readonly saveMetadataDebounced = () => {};
  /** Another extension's interceptor, which runs after ours. Returning `true` aborts the generation. */
  laterInterceptor;
  generation;
  readonly library = { activeBooks: signal([]), campaign: signal(undefined), ready: async () => {} };
  /** The entries of the latest generation's prompt. */
  activated = [];
  readonly #entries;

  /** Entries are numbered from 0, in a book named Harbour. */
  constructor(entries) {
    this.#entries = entries.map((fields, uid) => ({
      ...toNativeEntry(newEntry(uid, { content: `#${uid}`, ...fields }, 'sillytavern')),
      world: 'Harbour',
    }));
  }

  start({ ourEngine = true, library: given = {} } = {}) {
    FakeHost.#current = this;
    vi.stubGlobal('SillyTavern', { getContext: () => this });
    vi.stubGlobal('toastr', { warning: () => {} });
    const running = new AbortController();
    setMaxListeners(0, running.signal);
    onTestFinished(() => running.abort());
    this.generation = startGeneration(Object.assign(this.library, given), running.signal);
    this.generation.scansNativeBooks.value = ourEngine;
    return this;
  }

  /** Has another extension listen to the next event of this name only. */
  once(event, listener) {
    const wrapper = (...args) => {
      this.eventSource.removeListener(event, wrapper);
      return listener(...args);
    };
    this.eventSource.on(event, wrapper);
  }

  async load() {
    const lore = { globalLore: structuredClone(this.#entries), chatLore: [], personaLore: [], characterLore: [] };
    await this.eventSource.emit('WORLDINFO_ENTRIES_LOADED', lore);
    return lore.globalLore;
  }

  async #scan(prepared, dryRun) {
    this.extensionPrompts.QUIET_PROMPT = { value: '' };
    this.activated = await this.getWorldInfoPrompt(prepared, dryRun);
    this.extensionPrompts.QUIET_PROMPT = { value: '' };
    return this.activated;
  }

  async getWorldInfoPrompt(prepared, dryRun) {
    for (const { scan, filter } of Object.values(this.extensionPrompts)) if (scan) await filter?.();
    const sortedEntries = await this.load();
    const found = sortedEntries.filter(({ key }) => key.some((one) => prepared.at(-1).mes.includes(one)));
    const entries = new Map(found.map((entry) => [`${entry.world}.${entry.uid}`, entry]));
    await this.eventSource.emit('WORLDINFO_SCAN_DONE', {
      state: { next: 0 },
      new: { all: [...found], successful: [...found] },
      activated: { entries },
      sortedEntries,
      budget: { current: 10_000 },
      timedEffects: { isEffectActive: () => false },
    });
    if (!dryRun && entries.size > 0) await this.eventSource.emit('WORLD_INFO_ACTIVATED', [...entries.values()]);
    return [...entries.values()];
  }

  /** Goes as far as the request, and gives the uids in it. */
  async request(type = 'normal', dryRun = false) {
    await this.eventSource.emit('GENERATION_STARTED', type, {}, dryRun);
    await this.eventSource.emit('GENERATION_AFTER_COMMANDS', type, {}, dryRun);
    const prepared = this.chat.filter(isScanned);
    if (!dryRun) {
      await globalThis.roleforgeInterceptor(prepared, 10_000, () => {}, type);
      const later = this.laterInterceptor;
      this.laterInterceptor = undefined;
      if ((await later?.(prepared)) === true) return this.eventSource.emit('GENERATION_ENDED');
    }
    const activated = await this.#scan(prepared, dryRun);
    const prompt = [...activated.map(({ content }) => content), ...prepared.map(({ mes }) => mes)].join('\n');
    // Text completion writes its instructions into the same array.
    prepared.push({ name: '', mes: 'Stay in character.' });
    await this.eventSource.emit('GENERATE_AFTER_DATA', { prompt }, dryRun);
    return activated.map(({ uid }) => uid);
  }

  async receive(mes = 'So it goes.', type = 'normal') {
    await this.eventSource.emit('MESSAGE_RECEIVED', this.chat.push({ name: 'Marlow', mes }) - 1, type);
  }

  async quietly() {
    const uids = await this.request('quiet');
    await this.eventSource.emit('GENERATION_ENDED');
    return uids;
  }

  type(mes) {
    this.chat.push({ name: 'Wren', mes, is_user: true });
  }

  async say(mes) {
    this.type(mes);
    const uids = await this.request();
    await this.receive();
    await this.eventSource.emit('GENERATION_ENDED');
    return uids;
  }

  /** The model answers with nothing but a tool call, and is asked again. */
  async callTool(result) {
    await this.receive('');
    this.chat.splice(-1, 1, { name: 'System', mes: result, is_system: true, extra: { tool_invocations: [{}] } });
    return this.request();
  }

  get recorded() {
    return this.chat.at(-1).extra?.activeLorebookEntries;
  }
}
