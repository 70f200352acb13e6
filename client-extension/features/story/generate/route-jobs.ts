import { type JobOutcome, storyRoutes } from '../../../../shared/contract/story-routes';
import { errorMessage } from '../../../../shared/errors/error-message';
import { Refusal } from '../../../../shared/errors/refusal';
import { whyNoModel } from '../../../host/models/ask-model';
import type { StoryTracker } from '../story-tracker';
import { draftEntry } from './generate';

/** Offers this tab for a `generate-entry` request, and does the job if the plugin picks it. */
export async function answerOffer(tracker: StoryTracker, jobId: string): Promise<void> {
  const { backend } = tracker.app;
  const params = { jobId };
  const { job } = await backend.call(storyRoutes.claimJob, { params, body: { obstacle: whyNoModel() } });
  if (!job) return;

  // Whoever asked may give up, and then the model need not go on.
  const wanted = new AbortController();
  const stop = () => wanted.abort();
  backend.call(storyRoutes.holdJob, { params }).then(stop, stop);

  const outcome = await draftEntry(tracker, job, wanted.signal).then(
    ({ draft, campaignId }): JobOutcome => ({ draft, campaignId }),
    (error): JobOutcome => ({ refusal: { kind: kindOf(error), message: errorMessage(error) } }),
  );
  if (!wanted.signal.aborted) await backend.call(storyRoutes.finishJob, { params, body: outcome });
}

function kindOf(error: unknown) {
  const kind = error instanceof Refusal ? error.kind : undefined;
  return kind === 'invalid' || kind === 'unreadable' ? kind : 'unavailable';
}
