export type Fields = Record<string, unknown>;

export interface PromptMessage {
  readonly role: string;
  readonly content: string;
}

/** The user's settings for a connection, as far as its backend allows them. */
export interface ModelLimits {
  /** How many tokens a prompt and its answer may take together. */
  readonly contextTokens: number;
  /** The user's own reply length. */
  readonly userReplyTokens: number;
  /** The most that one request may ask for. Set only by a backend whose `send` can continue an answer. */
  readonly tokensPerRequest?: number;
}

export interface Completion {
  readonly text: string;
  /** The provider's word for why the model stopped. Not every backend has one. */
  readonly finishReason: string | undefined;
}

export interface CompletionRequest {
  readonly messages: readonly PromptMessage[];
  readonly maxTokens: number;
  /** The start of the answer, for the model to go on from. */
  readonly written: string;
}

/** Sends prompts to one model: through the user's current connection, or through a connection profile. */
export interface ModelConnection extends ModelLimits {
  /** Set by a backend whose requests wait in a queue, so that their length does not tell how long they take. */
  readonly timeoutMs?: number;
  send(request: CompletionRequest, signal: AbortSignal): Promise<Completion>;
}

/** One of SillyTavern's connection profiles. A setting that the user left out of it is missing. */
export interface Profile {
  readonly id: string;
  readonly api: string;
  readonly model?: string;
  readonly preset?: string;
  readonly instruct?: string;
  readonly proxy?: string;
  readonly 'api-url'?: string;
  readonly 'secret-id'?: string;
  readonly 'prompt-post-processing'?: string;
}
