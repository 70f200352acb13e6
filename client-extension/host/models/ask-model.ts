import type { Signal } from '@preact/signals';
import type { ModelRequest } from '../../../shared/story/model/model';
import { escapeMacros } from '../../../shared/text/escape-macros';
import { anySignal } from '../any-signal';
import { context, hostModule } from '../context';
import { onHostEvent } from '../events';
import { setting } from '../settings';
import { t } from '../translate';
import type { ModelConnection, ModelLimits } from './connections/connection';
import { ModelError, toModelError } from './model-error';

export type { ModelRequest };
export { ModelError };

export interface AskOptions {
  /** Aborting rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
  /**
   * For a call that the user is not waiting for. It starts only between the user's generations, and is aborted and
   * retried when the next one starts.
   */
  readonly background?: boolean;
}

export interface ConnectionProfile {
  readonly id: string;
  readonly name: string;
}

const IDLE_CHECK_MS = 400;
/**
 * How long the chat must be idle before each attempt at a background call; the last value repeats. An aborted attempt
 * may still be billed, and a group's auto mode would otherwise abort one after another.
 */
const IDLE_MS_BY_ATTEMPT = [0, 0, 10_000, 30_000, 60_000];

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

/** Why no model can be called now, as a message for the user, or `undefined` if one can. */
export function whyNoModel(): string | undefined {
  const profile = modelProfile().value;
  if (profile !== '') {
    if (connectionProfiles().some(({ id }) => id === profile)) return undefined;
    return t`The connection profile chosen for RoleForge is gone. Choose another in RoleForge's settings.`;
  }
  if (context<{ onlineStatus: string }>().onlineStatus !== 'no_connection') return undefined;
  return t`No model is connected. Connect one under API Connections, or choose a profile in RoleForge's settings.`;
}

/** Rejects with a `ModelError` if no model can be called. */
export async function modelLimits(): Promise<ModelLimits> {
  const { contextTokens, userReplyTokens } = await chosenConnection();
  return { contextTokens, userReplyTokens };
}

/**
 * The model's whole answer, without its thinking. Rejects with a `ModelError`, also for an answer that was cut off.
 * Macros in the question are not expanded, and SillyTavern's prompt events are not emitted.
 */
export async function askModel(question: ModelRequest, options: AskOptions = {}): Promise<string> {
  const { signal = new AbortController().signal, timeoutMs, background } = options;
  const ask = (until: AbortSignal) => askOnce(question, until, timeoutMs);
  return background ? betweenGenerations(ask, signal) : ask(signal);
}

async function chosenConnection(): Promise<ModelConnection> {
  const { openConnection } = await import('./connections/open-connection');
  const reason = whyNoModel();
  if (reason) throw new ModelError('not-connected', reason);
  return openConnection(modelProfile().peek()).catch((error) => Promise.reject(toModelError(error)));
}

async function askOnce({ system, prompt, replyTokens }: ModelRequest, signal: AbortSignal, timeoutMs?: number) {
  signal.throwIfAborted();
  const messages = [
    { role: 'system', content: escapeMacros(system) },
    { role: 'user', content: escapeMacros(prompt) },
  ].filter(({ content }) => content !== '');
  const [{ wholeAnswer }, connection] = await Promise.all([import('./whole-answer'), chosenConnection()]);
  return wholeAnswer(connection, { messages, replyTokens, timeoutMs }, signal);
}

/**
 * Runs `ask` while no generation runs. A local model serves one request at a time, so the user's would have to wait.
 */
async function betweenGenerations(ask: (until: AbortSignal) => Promise<string>, signal: AbortSignal): Promise<string> {
  for (let attempts = 0; ; attempts++) {
    await waitUntilIdle(IDLE_MS_BY_ATTEMPT[Math.min(attempts, IDLE_MS_BY_ATTEMPT.length - 1)] ?? 0, signal);

    const attempt = new AbortController();
    const abortForGeneration = (_type: string, _options: object, dryRun: boolean) => dryRun || attempt.abort();
    onHostEvent('GENERATION_AFTER_COMMANDS', abortForGeneration, attempt.signal);
    try {
      return await ask(anySignal([signal, attempt.signal]));
    } catch (error) {
      if (signal.aborted || !attempt.signal.aborted) throw error;
    } finally {
      attempt.abort();
    }
  }
}

/** Resolves once nothing has been generated for this long, or the signal has aborted. */
async function waitUntilIdle(ms: number, signal: AbortSignal): Promise<void> {
  const { isGenerating } = await hostModule<{ isGenerating(): boolean }>('/script.js');
  for (let idleMs = 0; idleMs <= ms && !signal.aborted; ) {
    await new Promise((resolve) => setTimeout(resolve, IDLE_CHECK_MS));
    idleMs = isGenerating() ? 0 : idleMs + IDLE_CHECK_MS;
  }
}
