import { Refusal } from '../../errors/refusal';
import { estimateTokensHigh, truncateToTokens } from './token-limits';
import { UnusableReply } from './unusable-reply';

export interface ModelRequest {
  /** Standing instructions. */
  readonly system: string;
  readonly prompt: string;
  /** The most that the answer may take. Leave this much of the model's context free. */
  readonly replyTokens: number;
}

/** A model as the story's writers see it. Cancelling and time-outs are the caller's, and arrive as rejections. */
export interface Model {
  /** For a question and its answer together. */
  readonly contextTokens: number;
  ask(question: ModelRequest): Promise<string>;
}

const MOST_REPLY_TOKENS = 2_000;
const MOST_PROMPT_TOKENS = 60_000;
const LEAST_PROMPT_TOKENS = 200;
/** For headings, the instruct template and the note that asks for a repair. */
const MARGIN_TOKENS = 150;

function replyTokensOf(model: Model): number {
  return Math.min(MOST_REPLY_TOKENS, Math.floor(model.contextTokens / 4));
}

/** How many tokens of material fit beside the instructions and the answer. */
export function promptTokenBudget(system: string, model: Model): number {
  const room = model.contextTokens - replyTokensOf(model) - estimateTokensHigh(system) - MARGIN_TOKENS;
  if (room >= LEAST_PROMPT_TOKENS) return Math.min(room, MOST_PROMPT_TOKENS);
  throw new Refusal(
    'unavailable',
    `A context of ${model.contextTokens} tokens leaves no room beside the instructions. Raise the context size or shorten the prompt.`,
  );
}

/**
 * Asks, and if `read` finds the answer unusable, says why and asks once more.
 * If that one is unusable too, `salvage` may still make a result of the two.
 */
export async function askAndParse<Result>(
  model: Model,
  { system, prompt }: Omit<ModelRequest, 'replyTokens'>,
  read: (reply: string) => Result,
  salvage?: () => Result | undefined,
): Promise<Result> {
  const replyTokens = replyTokensOf(model);
  const first = await model.ask({ system, prompt, replyTokens });
  const fault = tryParse(read, first);
  if (!(fault instanceof UnusableReply)) return fault;

  const quoted = truncateToTokens(first, promptTokenBudget(system, model) - estimateTokensHigh(prompt));
  const repair = `${prompt}\n\nYour last answer was:\n${quoted}\n\nThat answer ${fault.message}. Answer again, in the form asked for and with nothing else.`;
  const second = tryParse(read, await model.ask({ system, prompt: repair, replyTokens }));
  if (!(second instanceof UnusableReply)) return second;
  const salvaged = salvage?.();
  if (salvaged === undefined) throw unusableTwice(second);
  return salvaged;
}

export function unusableTwice({ message }: UnusableReply): Refusal {
  return new Refusal('unreadable', `The model was asked twice, and its answer ${message}. Nothing was stored.`, {
    code: 'unusable-reply',
  });
}

export function tryParse<Reply, Result>(read: (reply: Reply) => Result, reply: Reply): Result | UnusableReply {
  try {
    return read(reply);
  } catch (error) {
    if (error instanceof UnusableReply) return error;
    throw error;
  }
}
