import { isUndefined, omitBy, pick } from 'lodash-es';
import { context, hostModule } from '../../context';
import type { Completion, Fields, ModelConnection, ModelLimits, Profile } from './connection';
import { presetNamed } from './presets';
import { requestCompletion, requestStreamedCompletion } from './responses';

interface Host {
  readonly chatCompletionSettings: Fields;
  readonly ChatCompletionService: {
    presetToGeneratePayload(preset: Fields, overPreset: Fields, overPayload: Fields): Promise<Fields>;
  };
  getChatCompletionModel(): string;
}

interface OpenAi {
  readonly proxies: readonly { readonly name: string; readonly url: string; readonly password: string }[];
  createGenerationParameters(...args: unknown[]): Promise<{ generate_data: Fields }>;
}

const ENDPOINT = '/api/backends/chat-completions/generate';
/** Unless these stream, SillyTavern passes on neither why the model stopped nor the status of an error. */
const STREAMED_SOURCES: readonly unknown[] = ['claude', 'makersuite', 'vertexai'];
/** Meant for role-play: stop strings would cut an answer short, and searches and images are billed. */
const NOT_INHERITED = { stop: undefined, enable_web_search: false, request_images: false };
/** A profile has one field for the address, and each source reads it under a name of its own. */
const ADDRESS_FIELDS = [
  'custom_url',
  'vertexai_region',
  'zai_endpoint',
  'siliconflow_endpoint',
  'minimax_endpoint',
  'pollinations_endpoint',
];

function limitsOf({ openai_max_context, openai_max_tokens }: Fields): ModelLimits {
  return { contextTokens: Number(openai_max_context), userReplyTokens: Number(openai_max_tokens) };
}

function post(payload: Fields, signal: AbortSignal): Promise<Completion> {
  const body = { ...payload, ...NOT_INHERITED };
  if (STREAMED_SOURCES.includes(payload.chat_completion_source)) {
    return requestStreamedCompletion(ENDPOINT, body, signal);
  }
  return requestCompletion(ENDPOINT, body, 'openai', signal);
}

export function currentChatCompletion(): ModelConnection {
  const { chatCompletionSettings, getChatCompletionModel } = context<Host>();
  return {
    ...limitsOf(chatCompletionSettings),
    async send({ messages, maxTokens }, signal) {
      const { createGenerationParameters } = await hostModule<OpenAi>('/scripts/openai.js');
      const settings = { ...chatCompletionSettings, openai_max_tokens: maxTokens };
      const { generate_data } = await createGenerationParameters(settings, getChatCompletionModel(), 'quiet', messages);
      return post(generate_data, signal);
    },
  };
}

export function profileChatCompletion(profile: Profile, source: string): ModelConnection {
  const { chatCompletionSettings, ChatCompletionService: service } = context<Host>();
  const preset = presetNamed('openai', profile.preset);
  return {
    ...limitsOf({ ...chatCompletionSettings, ...preset }),
    async send({ messages, maxTokens }, signal) {
      const { proxies } = await hostModule<OpenAi>('/scripts/openai.js');
      const proxy = proxies.find(({ name }) => name === profile.proxy);
      const ofProfile = {
        messages,
        model: profile.model,
        chat_completion_source: source,
        use_sysprompt: true,
        secret_id: profile['secret-id'],
        ...Object.fromEntries(ADDRESS_FIELDS.map((field) => [field, profile['api-url']])),
        ...(proxy && { reverse_proxy: proxy.url, proxy_password: proxy.password }),
        custom_prompt_post_processing: profile['prompt-post-processing'],
      };
      // Given as a setting, the length gets the name that the model demands, such as `max_completion_tokens`.
      const settings = { chat_completion_source: source, openai_max_tokens: maxTokens };
      const given = omitBy(ofProfile, isUndefined);
      const payload = await service.presetToGeneratePayload(preset ?? {}, settings, { ...given });
      // Without a preset the rest is the current connection's, whose proxy and headers are not for this provider.
      return post(preset ? payload : { ...given, ...pick(payload, 'max_tokens', 'max_completion_tokens') }, signal);
    },
  };
}
