import { context, hostModule } from '../context';
import { postToHost } from '../requests';
import { t } from '../translate';

interface PromptMessage {
  role: string;
  content: string;
}

/** Sends prompts to one model: through the user's current connection, or through a connection profile. */
export interface ModelConnection {
  send(messages: PromptMessage[], replyTokens: number, signal: AbortSignal): Promise<string>;
  contextSize(): Promise<number>;
}

type Fields = Record<string, unknown>;

interface Connection {
  readonly mainApi: string;
  readonly maxContext: number;
  readonly chatCompletionSettings: Fields;
  readonly textCompletionSettings: Fields;
  getChatCompletionModel(): string;
  extractMessageFromData(data: unknown, api: string): string;
}

interface Script {
  createRawPrompt(messages: PromptMessage[], api: string, ...options: [boolean, boolean, string, string]): string;
  getGenerateUrl(api: string): string;
  getMaxContextSize(replyTokens: number): number;
}

/**
 * The connection that the user chats through. SillyTavern's `generateRaw` is not used: it cannot be cancelled, and it
 * changes the global reply length and emits prompt events, which would affect a generation that starts meanwhile.
 */
export const currentConnection: ModelConnection = {
  async send(messages, replyTokens, signal) {
    const { mainApi: api, extractMessageFromData } = context<Connection>();
    if (api === 'openai') {
      const body = await chatRequest(messages, replyTokens);
      return extractMessageFromData(await post('/api/backends/chat-completions/generate', body, signal), api);
    }
    const script = await hostModule<Script>('/script.js');
    const prompt = script.createRawPrompt(messages, api, false, false, '', '');
    const body = await textRequest(api, prompt, replyTokens);
    if (api !== 'koboldhorde') return extractMessageFromData(await post(script.getGenerateUrl(api), body, signal), api);
    const horde = await hostModule<{ generateHorde(...args: unknown[]): Promise<unknown> }>('/scripts/horde.js');
    return extractMessageFromData(await horde.generateHorde(prompt, body, signal, false), api);
  },
  // `getMaxContextSize` subtracts the given reply length, and reads 0 as "the user's reply length".
  contextSize: async () => (await hostModule<Script>('/script.js')).getMaxContextSize(1) + 1,
};

async function chatRequest(messages: PromptMessage[], replyTokens: number): Promise<Fields> {
  type OpenAi = { createGenerationParameters(...args: unknown[]): Promise<{ generate_data: Fields }> };
  const { chatCompletionSettings, getChatCompletionModel } = context<Connection>();
  const { createGenerationParameters } = await hostModule<OpenAi>('/scripts/openai.js');
  const settings = { ...chatCompletionSettings, openai_max_tokens: replyTokens };
  const { generate_data } = await createGenerationParameters(settings, getChatCompletionModel(), 'quiet', messages);
  // The user's stop strings are meant for role-play, and would cut an answer short.
  return { ...generate_data, stop: undefined };
}

async function textRequest(api: string, prompt: string, replyTokens: number): Promise<Fields> {
  const { textCompletionSettings: settings, maxContext } = context<Connection>();
  if (api === 'textgenerationwebui') {
    type TextGen = { getTextGenModel(): string; createTextGenGenerationData(...args: unknown[]): Fields };
    const textGen = await hostModule<TextGen>('/scripts/textgen-settings.js');
    const instruct = await hostModule<{ getInstructStoppingSequences(): string[] }>('/scripts/instruct-mode.js');
    const stop = instruct.getInstructStoppingSequences();
    const body = textGen.createTextGenGenerationData(settings, textGen.getTextGenModel(), prompt, replyTokens);
    return { ...body, stop, stopping_strings: stop };
  }
  if (api === 'novel') {
    const novel = await hostModule<Novel>('/scripts/nai-settings.js');
    const preset = novel.novelai_settings[novel.novelai_setting_names[novel.nai_settings.preset_settings_novel] ?? 0];
    return novel.getNovelGenerationData(prompt, preset, replyTokens, false, false, null, 'quiet');
  }
  const kobold = await hostModule<Kobold>('/scripts/kai-settings.js');
  const preset = kobold.koboldai_settings[kobold.koboldai_setting_names[kobold.kai_settings.preset_settings] ?? 0];
  return kobold.getKoboldGenerationData(prompt, preset, replyTokens, maxContext, api === 'koboldhorde', 'quiet');
}

interface Novel {
  readonly nai_settings: { readonly preset_settings_novel: string };
  readonly novelai_settings: readonly Fields[];
  readonly novelai_setting_names: Readonly<Record<string, number>>;
  getNovelGenerationData(...args: unknown[]): Fields;
}

interface Kobold {
  readonly kai_settings: { readonly preset_settings: string };
  readonly koboldai_settings: readonly Fields[];
  readonly koboldai_setting_names: Readonly<Record<string, number>>;
  getKoboldGenerationData(...args: unknown[]): Fields;
}

async function post(url: string, body: Fields, signal: AbortSignal): Promise<unknown> {
  const response = await postToHost(url, body, signal);
  const data = await response.json().catch(() => ({ error: true }));
  if (response.ok && !data.error) return data;
  const status = data.status ?? (response.ok ? undefined : response.status);
  const reason = data.error?.message ?? data.response ?? data.message;
  throw new Error([status, reason].filter(Boolean).join(' ') || t`the provider gave no reason`);
}

interface Profiles {
  readonly ConnectionManagerRequestService: {
    sendRequest(id: string, messages: PromptMessage[], tokens: number, options: object): Promise<{ content: string }>;
  };
  readonly extensionSettings: { connectionManager?: { profiles: { id: string; api: string; preset?: string }[] } };
  readonly CONNECT_API_MAP: Readonly<Record<string, { selected: string }>>;
  getPresetManager(api: string): { getCompletionPresetByName(name: string): Fields | undefined } | undefined;
}

export function profileConnection(id: string): ModelConnection {
  return {
    async send(messages, replyTokens, signal) {
      const service = context<Profiles>().ConnectionManagerRequestService;
      return (await service.sendRequest(id, messages, replyTokens, { signal })).content;
    },
    async contextSize() {
      const host = context<Profiles>();
      const profile = host.extensionSettings.connectionManager?.profiles.find((each) => each.id === id);
      const api = profile && host.CONNECT_API_MAP[profile.api]?.selected;
      const preset = api && profile.preset && host.getPresetManager(api)?.getCompletionPresetByName(profile.preset);
      return (preset && Number(preset.openai_max_context ?? preset.max_length)) || currentConnection.contextSize();
    },
  };
}
