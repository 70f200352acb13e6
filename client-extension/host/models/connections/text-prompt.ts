import { context, hostModule } from '../../context';
import type { Completion, Fields, PromptMessage } from './connection';

interface Script {
  readonly amount_gen: number;
  createRawPrompt(messages: PromptMessage[], api: string, ...options: [boolean, boolean, string, string]): string;
}

interface InstructMode {
  getInstructStoppingSequences(options: { customInstruct: Fields; useStopStrings?: boolean }): string[];
}

interface Host {
  readonly name1: string;
  readonly maxContext: number;
  readonly powerUserSettings: { readonly instruct: Fields };
}

export interface TextPrompt {
  readonly prompt: string;
  readonly stops: readonly string[];
}

/** The context size and reply length that all APIs but Chat Completion share. */
export async function textLimits() {
  const { amount_gen } = await hostModule<Script>('/script.js');
  return { contextTokens: context<Host>().maxContext, userReplyTokens: Number(amount_gen) };
}

/**
 * Where the model's part ends: at the instruct template's sequences, or without one where the user or a new chat would
 * begin. The user's other stop strings are meant for role-play, and would cut an answer short.
 */
export async function stopStrings(instruct: Fields | undefined): Promise<string[]> {
  const { getInstructStoppingSequences } = await hostModule<InstructMode>('/scripts/instruct-mode.js');
  if (instruct) return getInstructStoppingSequences({ customInstruct: instruct, useStopStrings: false });
  return [`\n${context<Host>().name1}:`, ...getInstructStoppingSequences({ customInstruct: {} })];
}

/** The messages as one text, in the user's current instruct template. */
export async function currentTextPrompt(api: string, messages: readonly PromptMessage[]): Promise<TextPrompt> {
  const { createRawPrompt } = await hostModule<Script>('/script.js');
  const { instruct } = context<Host>().powerUserSettings;
  // `createRawPrompt` rewrites the messages that it is given.
  const copies = messages.map((message) => ({ ...message }));
  return {
    prompt: createRawPrompt(copies, api, false, false, '', ''),
    stops: await stopStrings(instruct.enabled && api !== 'novel' ? instruct : undefined),
  };
}

/** Some backends leave the stop string in their answer, and some write on past it. */
export function upToStop(completion: Completion, stops: readonly string[]): Completion {
  const found = stops.map((stop) => completion.text.indexOf(stop)).filter((at) => at >= 0);
  return found.length === 0 ? completion : { text: completion.text.slice(0, Math.min(...found)), finishReason: 'stop' };
}
