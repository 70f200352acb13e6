import { signal } from '@preact/signals';
import type { KnownEntry } from '../../../shared/story/entities/known-entries';
import type { ModelJobContext } from '../../../shared/story/model/job-context';
import { DEFAULT_PROMPTS } from '../../../shared/story/model/prompts';
import { type AskOptions, askModel, modelContextSize } from '../../host/models/ask-model';
import { t } from '../../host/translate';
import { entityTypes, storySettings } from './settings';

export interface ModelJob {
  readonly label: string;
  cancel(): void;
}

/** What the model is being asked for just now. The Story tab lists it, so that each can be cancelled. */
export const runningModelJobs = signal<readonly ModelJob[]>([]);

/** What a job rejects with when the user has called it off. */
export class Cancelled extends Error {
  override readonly name = 'Cancelled';
}

/** Runs a job that asks the model. It must store nothing itself, so that cancelling leaves nothing half done. */
export async function runModelJob<Result>(
  { label, known, ...options }: { label: string; known: readonly KnownEntry[] } & AskOptions,
  job: (brief: ModelJobContext) => Promise<Result>,
): Promise<Result> {
  const own = new AbortController();
  const signal = AbortSignal.any([own.signal, options.signal ?? own.signal]);
  const work = { label, cancel: () => own.abort(new Cancelled(t`It was cancelled, and nothing was stored.`)) };
  runningModelJobs.value = [...runningModelJobs.peek(), work];
  try {
    const { entry, findings, recap } = storySettings().prompts;
    return await job({
      model: { contextTokens: await modelContextSize(), ask: (question) => askModel(question, { ...options, signal }) },
      prompts: {
        entry: entry.peek().trim() || DEFAULT_PROMPTS.entry,
        changes: findings.peek().trim() || DEFAULT_PROMPTS.changes,
        recap: recap.peek().trim() || DEFAULT_PROMPTS.recap,
      },
      types: entityTypes(),
      known,
    });
  } finally {
    runningModelJobs.value = runningModelJobs.peek().filter((other) => other !== work);
  }
}
