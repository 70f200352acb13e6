import { pick } from 'lodash-es';
import { context, hostModule } from '../../context';
import type { Fields, ModelConnection, ModelLimits, Profile, PromptMessage } from './connection';
import { presetNamed } from './presets';
import { requestCompletion } from './responses';
import { currentTextPrompt, stopStrings, type TextPrompt, textLimits, upToStop } from './text-prompt';

interface Host {
  readonly textCompletionSettings: Fields;
  readonly TextCompletionService: { constructPrompt(messages: readonly PromptMessage[], instruct: Fields): string };
}

interface TextGen {
  readonly setting_names: readonly string[];
  createTextGenGenerationData(settings: Fields, model: string | undefined, prompt: string, tokens: number): Fields;
}

interface Target {
  readonly limits: ModelLimits;
  readonly settings: Fields;
  readonly profile?: Profile;
  format(messages: readonly PromptMessage[]): Promise<TextPrompt>;
}

const API = 'textgenerationwebui';
/** Meant for role-play: these would force another form on the answer, or keep it from ever ending. */
const NOT_INHERITED = {
  grammar_string: '',
  json_schema: null,
  ban_eos_token: false,
  ignore_eos_token: false,
  min_length: 0,
};
const HUGGING_FACE_STOPS = 4;

const textGen = () => hostModule<TextGen>('/scripts/textgen-settings.js');

function textCompletion({ limits, settings, profile, format }: Target): ModelConnection {
  return {
    ...limits,
    async send({ messages, maxTokens }, signal) {
      const { createTextGenGenerationData } = await textGen();
      const { prompt, stops } = await format(messages);
      const data = createTextGenGenerationData({ ...settings, ...NOT_INHERITED }, profile?.model, prompt, maxTokens);
      const body = {
        ...data,
        api_server: profile?.['api-url'] ?? data.api_server,
        secret_id: profile?.['secret-id'],
        stop: settings.type === 'huggingface' ? stops.slice(0, HUGGING_FACE_STOPS) : stops,
        stopping_strings: stops,
        truncation_length: limits.contextTokens,
        ...('num_ctx' in data && { num_ctx: limits.contextTokens }),
      };
      return upToStop(await requestCompletion('/api/backends/text-completions/generate', body, API, signal), stops);
    },
  };
}

export async function currentTextCompletion(): Promise<ModelConnection> {
  return textCompletion({
    limits: await textLimits(),
    settings: context<Host>().textCompletionSettings,
    format: (messages) => currentTextPrompt(API, messages),
  });
}

/** `type` is the profile's kind of server, such as `ollama`. */
export async function profileTextCompletion(profile: Profile, type: string): Promise<ModelConnection> {
  const { textCompletionSettings, TextCompletionService: service } = context<Host>();
  const preset = presetNamed(API, profile.preset) ?? {};
  const instruct = presetNamed('instruct', profile.instruct);
  const current = await textLimits();
  return textCompletion({
    limits: {
      contextTokens: Number(preset.max_length ?? current.contextTokens),
      userReplyTokens: Number(preset.genamt ?? current.userReplyTokens),
    },
    settings: { ...textCompletionSettings, ...pick(preset, (await textGen()).setting_names), type },
    profile,
    format: async (messages) => ({
      prompt: instruct
        ? service.constructPrompt(messages, instruct)
        : messages.map(({ content }) => `${content}\n\n`).join(''),
      stops: await stopStrings(instruct),
    }),
  });
}
