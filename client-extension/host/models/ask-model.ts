import type { Signal } from '@preact/signals';
import type { ModelRequest } from '../../../shared/story/model/model';
import { escapeMacros } from '../../../shared/text/escape-macros';
import { withoutThinking } from '../../../shared/text/thinking';
import { context, hostModule } from '../context';
import { onHostEvent } from '../events';
import { setting } from '../settings';
import { t } from '../translate';
import { currentConnection, type ModelConnection, profileConnection } from './connections';
import { ModelError, toModelError } from './model-error';

export type { ModelRequest };
export { ModelError };

export interface AskOptions {
  /** Aborting rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
  /** For a call that nobody waits for: it starts only between the user's generations, and gives way to the next one. */
  readonly background?: boolean;
}

export interface ConnectionProfile {
  readonly id: string;
  readonly name: string;
}

const DEFAULT_TIMEOUT_MS = 180_000;
const IDLE_CHECK_MS = 400;
/**
 * How long the chat must have been at rest before each attempt at a background call; the last holds from there on.
 * An attempt that gives way may be billed all the same, and a group's auto mode would cut off one after another.
 */
const REST_MS = [0, 0, 10_000, 30_000, 60_000];

/** The id of the connection profile that RoleForge asks, or `''` for the user's current connection. */
export function modelProfile(): Signal<string> {
  return setting('modelProfile', (stored) => (typeof stored === 'string' ? stored : ''));
}

export function connectionProfiles(): readonly ConnectionProfile[] {
  type Profiles = { ConnectionManagerRequestService: { getSupportedProfiles(): ConnectionProfile[] } };
  try {
    return context<Profiles>().ConnectionManagerRequestService.getSupportedProfiles();
  } catch {
    // The user has switched the Connection Profiles extension off.
    return [];
  }
}

/** Why no model can be asked just now, in words for the user, or `undefined` if one can. */
export function whyNoModel(): string | undefined {
  const profile = modelProfile().value;
  if (profile !== '') {
    if (connectionProfiles().some(({ id }) => id === profile)) return undefined;
    return t`The connection profile chosen for RoleForge is gone. Choose another in RoleForge's settings.`;
  }
  if (context<{ onlineStatus: string }>().onlineStatus !== 'no_connection') return undefined;
  return t`No model is connected. Connect one under API Connections, or choose a profile in RoleForge's settings.`;
}

/** How many tokens a question and its answer may take together. */
export function modelContextSize(): Promise<number> {
  return chosenLine().contextSize();
}

/**
 * The model's answer, without its thinking. Rejects with a `ModelError`.
 * Nothing in the question runs as a macro, and the host's prompt events stay silent.
 */
export async function askModel(question: ModelRequest, options: AskOptions = {}): Promise<string> {
  const { signal = new AbortController().signal, timeoutMs = DEFAULT_TIMEOUT_MS, background } = options;
  const ask = (until: AbortSignal) => askOnce(question, until, timeoutMs);
  return background ? betweenGenerations(ask, signal) : ask(signal);
}

function chosenLine(): ModelConnection {
  const profile = modelProfile().peek();
  return profile === '' ? currentConnection : profileConnection(profile);
}

async function askOnce({ system, prompt, replyTokens }: ModelRequest, signal: AbortSignal, timeoutMs: number) {
  signal.throwIfAborted();
  const obstacle = whyNoModel();
  if (obstacle) throw new ModelError('not-connected', obstacle);

  const messages = [
    { role: 'system', content: escapeMacros(system) },
    { role: 'user', content: escapeMacros(prompt) },
  ].filter(({ content }) => content !== '');
  const timeout = AbortSignal.timeout(timeoutMs);
  const reply = await chosenLine()
    .send(messages, replyTokens, AbortSignal.any([signal, timeout]))
    .catch((error) => {
      signal.throwIfAborted();
      if (!timeout.aborted) throw toModelError(error);
      throw new ModelError('timeout', t`The model did not answer within ${Math.ceil(timeoutMs / 1000)} seconds.`);
    });
  signal.throwIfAborted();

  const answer = withoutThinking(reply);
  if (answer !== '') return answer;
  throw new ModelError('empty', t`The model gave an empty answer. It may have spent its reply length on thinking.`);
}

/** A local model serves one request at a time, so a call that merely ran alongside would make the user wait. */
async function betweenGenerations(ask: (until: AbortSignal) => Promise<string>, signal: AbortSignal): Promise<string> {
  for (let made = 0; ; made++) {
    await chatAtRest(REST_MS[Math.min(made, REST_MS.length - 1)] ?? 0, signal);

    const attempt = new AbortController();
    const giveWay = (_type: string, _options: object, dryRun: boolean) => dryRun || attempt.abort();
    onHostEvent('GENERATION_AFTER_COMMANDS', giveWay, attempt.signal);
    try {
      return await ask(AbortSignal.any([signal, attempt.signal]));
    } catch (error) {
      if (signal.aborted || !attempt.signal.aborted) throw error;
    } finally {
      attempt.abort();
    }
  }
}

/** Resolves once nothing has been generated for this long, or the signal has aborted. */
async function chatAtRest(ms: number, signal: AbortSignal): Promise<void> {
  const { isGenerating } = await hostModule<{ isGenerating(): boolean }>('/script.js');
  for (let rested = 0; rested <= ms && !signal.aborted; ) {
    await new Promise((resolve) => setTimeout(resolve, IDLE_CHECK_MS));
    rested = isGenerating() ? 0 : rested + IDLE_CHECK_MS;
  }
}
