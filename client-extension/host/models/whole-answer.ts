import { clamp, sumBy } from 'lodash-es';
import pLimit from 'p-limit';
import { USUAL_REPLY_TOKENS } from '../../../shared/story/model/model';
import { estimateTokensHigh } from '../../../shared/story/model/token-limits';
import { withoutThinking } from '../../../shared/text/thinking';
import { anySignal } from '../any-signal';
import { t } from '../translate';
import { unlessAborted } from '../unless-aborted';
import type { Completion, CompletionRequest, ModelConnection, PromptMessage } from './connections/connection';
import { ModelError, toModelError } from './model-error';

export interface Question {
  readonly messages: readonly PromptMessage[];
  /** The least reply length that the answer needs. */
  readonly replyTokens: number;
  /** For each request. By default it grows with the reply length. */
  readonly timeoutMs?: number;
}

/** The providers' words for an answer that reached its length, and for one that they ended for another cause. */
const OUT_OF_TOKENS = /length|limit|max_|context_window/i;
const BROKEN_OFF =
  /filter|refusal|safety|sensitive|recitation|prohibited|block|spii|language|error|abort|insufficient|other/i;
/** Reserved for the instruct template and the messages' roles. */
const TEMPLATE_TOKENS = 100;
const IMAGE_TOKENS = 2_000;
const TIMEOUT = { msPerToken: 90, min: 180_000, max: 600_000 };

/** A browser has six connections to SillyTavern, and a call holds one until it is answered. The chat needs some too. */
const withinConnectionLimit = pLimit(2);

/** At least the user's own reply length, which a reasoning model's thinking counts against, if the context has room. */
function replyLength({ contextTokens, userReplyTokens }: ModelConnection, { messages, replyTokens }: Question): number {
  const asked = sumBy(messages, ({ content }) => (Array.isArray(content) ? IMAGE_TOKENS : estimateTokensHigh(content)));
  const room = contextTokens - asked - TEMPLATE_TOKENS;
  return Math.max(replyTokens, Math.min(Math.max(userReplyTokens, USUAL_REPLY_TOKENS), room));
}

/** Where the backend gives no reason, an answer that may have filled its length counts as cut off. */
function ranOutOfTokens({ text, finishReason }: Completion, maxTokens: number): boolean {
  return finishReason === undefined ? estimateTokensHigh(text) >= maxTokens * 0.8 : OUT_OF_TOKENS.test(finishReason);
}

async function send(connection: ModelConnection, request: CompletionRequest, signal: AbortSignal, timeoutMs?: number) {
  signal.throwIfAborted();
  const ms = timeoutMs ?? clamp(request.maxTokens * TIMEOUT.msPerToken, TIMEOUT.min, TIMEOUT.max);
  const timeout = AbortSignal.timeout(ms);
  return connection.send(request, anySignal([signal, timeout])).catch((error) => {
    signal.throwIfAborted();
    if (!timeout.aborted) throw toModelError(error);
    throw new ModelError('timeout', t`The model did not answer within ${Math.ceil(ms / 1000)} seconds.`);
  });
}

/** A backend that allows less than the reply length in one request is asked to go on, until the model stops. */
async function writeToEnd(connection: ModelConnection, question: Question, signal: AbortSignal): Promise<string> {
  const length = replyLength(connection, question);
  let written = '';
  for (let left = length; left > 0; ) {
    const maxTokens = Math.min(left, connection.tokensPerRequest ?? left);
    const request = { messages: question.messages, maxTokens, written };
    const completion = await send(connection, request, signal, question.timeoutMs ?? connection.timeoutMs);
    const { text, finishReason = '' } = completion;
    if (BROKEN_OFF.test(finishReason)) {
      throw new ModelError('cut-off', t`The provider broke the answer off (${finishReason}), so it was not used.`);
    }
    written += text;
    if (!ranOutOfTokens(completion, maxTokens)) return written;
    left -= maxTokens;
  }
  throw new ModelError(
    'cut-off',
    t`The model's answer was cut off at ${length} tokens, so it was not used. Raise the response length above that, and the context size if need be. A model's reasoning counts towards it.`,
  );
}

/** The model's answer, without its thinking. Rejects with a `ModelError` unless the model finished it. */
export async function wholeAnswer(connection: ModelConnection, question: Question, signal: AbortSignal) {
  const writing = withinConnectionLimit(() => writeToEnd(connection, question, signal));
  const answer = withoutThinking(await unlessAborted(writing, signal));
  if (answer !== '') return answer;
  throw new ModelError('empty', t`The model gave an empty answer. It may have spent its reply length on thinking.`);
}
