import { hostModule } from '../../context';
import type { Fields, ModelConnection } from './connection';
import { requestCompletion } from './responses';
import { currentTextPrompt, textLimits, upToStop } from './text-prompt';

interface Novel {
  readonly nai_settings: { readonly preset_settings_novel: string };
  readonly novelai_settings: readonly Fields[];
  readonly novelai_setting_names: Readonly<Record<string, number>>;
  getNovelGenerationData(...args: unknown[]): Fields;
}

export async function novelAi(): Promise<ModelConnection> {
  const novel = await hostModule<Novel>('/scripts/nai-settings.js');
  const { getMaxContextSize } = await hostModule<{ getMaxContextSize(replyTokens: number): number }>('/script.js');
  const preset = novel.novelai_settings[novel.novelai_setting_names[novel.nai_settings.preset_settings_novel] ?? 0];
  const dataFor = (prompt: string, maxTokens: number) =>
    novel.getNovelGenerationData(prompt, preset, maxTokens, false, false, null, 'quiet');
  return {
    ...(await textLimits()),
    // SillyTavern lowers both to what the model and the subscription allow. It reads a reply length of 0 as the user's.
    contextTokens: getMaxContextSize(1) + 1,
    tokensPerRequest: Number(dataFor('', Number.POSITIVE_INFINITY).max_length),
    async send({ messages, maxTokens, written }, signal) {
      const { prompt, stops } = await currentTextPrompt('novel', messages);
      const data = dataFor(prompt, maxTokens);
      // NovelAI takes stop strings only as tokens, so ours are applied to its answer.
      const body = { ...data, input: data.input + written, stop_sequences: undefined, min_length: 1 };
      return upToStop(await requestCompletion('/api/novelai/generate', body, 'novel', signal), stops);
    },
  };
}
