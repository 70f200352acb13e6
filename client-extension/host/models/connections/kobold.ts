import { hostModule } from '../../context';
import { postToHost } from '../../requests';
import type { CompletionRequest, Fields, ModelConnection } from './connection';
import { requestCompletion } from './responses';
import { currentTextPrompt, textLimits, upToStop } from './text-prompt';

interface Kobold {
  readonly kai_settings: { readonly preset_settings: string };
  readonly koboldai_settings: readonly Fields[];
  readonly koboldai_setting_names: Readonly<Record<string, number>>;
  getKoboldGenerationData(...args: unknown[]): Fields;
}

interface Horde {
  readonly horde_settings: {
    readonly models: readonly string[];
    readonly auto_adjust_response_length: boolean;
    readonly auto_adjust_context_length: boolean;
    readonly trusted_workers_only: boolean;
  };
  generateHorde(prompt: string, params: Fields, signal: AbortSignal, showProgress: boolean): Promise<{ text: string }>;
}

interface HordeWorker {
  readonly models: readonly string[];
  readonly trusted: boolean;
  readonly max_length: number;
  readonly max_context_length: number;
}

/** KoboldAI refuses a longer reply, and the Horde may want kudos for one. KoboldCpp allows more. */
const SAFE_REPLY_TOKENS = 512;
const MIN_HORDE_TOKENS = 16;
const HORDE_TIMEOUT_MS = 600_000;

async function koboldRequest(api: string, { messages, maxTokens, written }: CompletionRequest, contextTokens: number) {
  const kobold = await hostModule<Kobold>('/scripts/kai-settings.js');
  const preset = kobold.koboldai_settings[kobold.koboldai_setting_names[kobold.kai_settings.preset_settings] ?? 0];
  const { prompt: question, stops } = await currentTextPrompt(api, messages);
  const prompt = question + written;
  const data = kobold.getKoboldGenerationData(prompt, preset, maxTokens, contextTokens, api === 'koboldhorde', 'quiet');
  // SillyTavern leaves out the fields that an older KoboldAI would refuse, so only those that it set are changed.
  const body = {
    ...data,
    stop_sequence: data.stop_sequence && stops,
    grammar: undefined,
    // This one bans the token that ends an answer.
    use_default_badwordsids: data.use_default_badwordsids && false,
  };
  return { prompt, stops, body };
}

export async function koboldAi(): Promise<ModelConnection> {
  const limits = await textLimits();
  return {
    ...limits,
    tokensPerRequest: Math.max(SAFE_REPLY_TOKENS, limits.userReplyTokens),
    async send(request, signal) {
      const { body, stops } = await koboldRequest('kobold', request, limits.contextTokens);
      return upToStop(await requestCompletion('/api/backends/kobold/generate', body, 'kobold', signal), stops);
    },
  };
}

/** The Horde refuses a request that none of its workers can serve, so their limits count as SillyTavern counts them. */
export async function horde(): Promise<ModelConnection> {
  const { horde_settings: settings, generateHorde } = await hostModule<Horde>('/scripts/horde.js');
  const user = await textLimits();
  const all: HordeWorker[] = await (await postToHost('/api/horde/text-workers', { force: false })).json();
  const workers = all.filter(
    ({ models, trusted }) =>
      (trusted || !settings.trusted_workers_only) && models.some((model) => settings.models.includes(model)),
  );
  const lengths = workers.map(({ max_length }) => max_length);
  const contexts = settings.auto_adjust_context_length ? workers.map((worker) => worker.max_context_length) : [];
  const contextTokens = Math.min(user.contextTokens, ...contexts);
  return {
    ...user,
    contextTokens,
    timeoutMs: HORDE_TIMEOUT_MS,
    tokensPerRequest: settings.auto_adjust_response_length
      ? Math.min(Math.max(SAFE_REPLY_TOKENS, user.userReplyTokens), ...lengths)
      : Math.min(user.userReplyTokens, Math.max(MIN_HORDE_TOKENS, ...lengths)),
    async send(request, signal) {
      const maxTokens = Math.max(MIN_HORDE_TOKENS, request.maxTokens);
      const { prompt, body, stops } = await koboldRequest('koboldhorde', { ...request, maxTokens }, contextTokens);
      const { text } = await generateHorde(prompt, body, signal, false);
      return upToStop({ text, finishReason: undefined }, stops);
    },
  };
}
