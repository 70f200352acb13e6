import { signal } from '@preact/signals';
import type { KnownEntry } from '../../../shared/story/entities/known-entries';
import type { ModelJobContext } from '../../../shared/story/model/job-context';
import { DEFAULT_PROMPTS } from '../../../shared/story/model/prompts';
import { anySignal } from '../../host/any-signal';
import { type AskOptions, askModel, modelLimits } from '../../host/models/ask-model';
import { t } from '../../host/translate';
import { entityTypes, storySettings } from './settings';

export interface ModelJob {
  readonly label: string;
  cancel(): void;
}

/** The running model jobs. The Story tab lists them, so that each can be cancelled. */
export const runningModelJobs = signal<readonly ModelJob[]>([]);

/** A job rejects with this when the user cancels it. */
export class Cancelled extends Error {
  override readonly name = 'Cancelled';
}

/** Runs a job that calls the model. The job must store nothing, so that cancelling leaves nothing half done. */
export async function runModelJob<Result>(
  { label, known, ...options }: { label: string; known: readonly KnownEntry[] } & AskOptions,
  job: (context: ModelJobContext) => Promise<Result>,
): Promise<Result> {
  const own = new AbortController();
  const signal = anySignal([own.signal, options.signal ?? own.signal]);
  const running = { label, cancel: () => own.abort(new Cancelled(t`It was cancelled, and nothing was stored.`)) };
  runningModelJobs.value = [...runningModelJobs.peek(), running];
  try {
    const { entry, changes, recap } = storySettings().prompts;
    return await job({
      model: { ...(await modelLimits()), ask: (request) => askModel(request, { ...options, signal }) },
      prompts: {
        entry: entry.peek().trim() || DEFAULT_PROMPTS.entry,
        changes: changes.peek().trim() || DEFAULT_PROMPTS.changes,
        recap: recap.peek().trim() || DEFAULT_PROMPTS.recap,
      },
      types: entityTypes(),
      known,
    });
  } finally {
    runningModelJobs.value = runningModelJobs.peek().filter((other) => other !== running);
  }
}
