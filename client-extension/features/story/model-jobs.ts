import { signal } from '@preact/signals';
import { mapValues } from 'lodash-es';
import type { KnownEntry } from '../../../shared/story/entities/known-entries';
import type { ModelJobContext } from '../../../shared/story/model/job-context';
import type { Model } from '../../../shared/story/model/model';
import { DEFAULT_PROMPTS, type Prompts } from '../../../shared/story/model/prompts';
import { anySignal } from '../../host/any-signal';
import { type AskOptions, askModel, modelLimits } from '../../host/models/ask-model';
import { t } from '../../host/translate';
import { entityTypes, storySettings } from './settings';

export interface ModelJob {
  readonly label: string;
  cancel(): void;
}

/** The running model jobs. The "Track story" tab lists them, so that each can be cancelled. */
export const runningModelJobs = signal<readonly ModelJob[]>([]);

/** A job rejects with this when the user cancels it. */
export class Cancelled extends Error {
  override readonly name = 'Cancelled';
}

export interface JobOptions extends AskOptions {
  /** Asks the model in place of `askModel`. The caller then shows the job and cancels it itself. */
  readonly ask?: Model['ask'];
}

/** What a job is given, from the user's settings and connection as they are now. */
export async function jobContext(known: readonly KnownEntry[], ask: Model['ask']): Promise<ModelJobContext> {
  const own = storySettings().prompts;
  return {
    model: { ...(await modelLimits()), ask },
    prompts: mapValues(DEFAULT_PROMPTS, (builtIn, name) => own[name as keyof Prompts].peek().trim() || builtIn),
    types: entityTypes(),
    known,
  };
}

/** Runs a job that calls the model. The job must store nothing, so that cancelling leaves nothing half done. */
export async function runModelJob<Result>(
  { label, known, ask, ...options }: { label: string; known: readonly KnownEntry[] } & JobOptions,
  job: (context: ModelJobContext) => Promise<Result>,
): Promise<Result> {
  if (ask) return job(await jobContext(known, ask));
  const own = new AbortController();
  const signal = anySignal([own.signal, options.signal ?? own.signal]);
  const running = { label, cancel: () => own.abort(new Cancelled(t`It was cancelled, and nothing was stored.`)) };
  runningModelJobs.value = [...runningModelJobs.peek(), running];
  try {
    return await job(await jobContext(known, (request) => askModel(request, { ...options, signal })));
  } finally {
    runningModelJobs.value = runningModelJobs.peek().filter((other) => other !== running);
  }
}
