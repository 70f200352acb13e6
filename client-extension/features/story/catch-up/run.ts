import { signal } from '@preact/signals';
import { isEmpty, omit } from 'lodash-es';
import { errorMessage } from '../../../../shared/errors/error-message';
import { Refusal } from '../../../../shared/errors/refusal';
import { saveChatDebounced } from '../../../host/chat/chat';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { pendingChanges } from '../changes/decisions';
import type { OpenStory } from '../open-story';
import type { StoryTracker } from '../story-tracker';
import { showStoryView } from '../story-view';
import { CatchUpModel, isRateLimit } from './catch-up-model';
import { type CatchUpJob, catchUpJob, setCatchUpJob } from './job';
import { type CatchUpStep, stepsLeft } from './steps';
import { setTabState, tabState } from './tab-state';

/** One step can fail for its own text, as when the model refuses it. Several in a row point to the connection. */
const MAX_FAILURES_IN_A_ROW = 3;
const CHAT_CHECK_MS = 200;

/** The runs of this tab, by chat id. One outlasts its chat's closing until its step is stored. */
export const runs = signal<Readonly<Record<string, CatchUpRun>>>({});

/** Works through a chat's catch-up, until it is done or paused, or another chat is open. */
class CatchUpRun {
  readonly label = signal(t`Starting`);
  readonly paused = new AbortController();
  readonly stopped = new AbortController();
  readonly model: CatchUpModel;
  readonly #tracker: StoryTracker;
  readonly #chatId: string;
  /** No step is made twice in a run, so one that stores nothing cannot go round and round at the user's cost. */
  readonly #made = new Set<string>();
  #failuresInARow = 0;

  constructor(tracker: StoryTracker, chatId: string) {
    this.#tracker = tracker;
    this.#chatId = chatId;
    this.model = new CatchUpModel(chatId, this.paused.signal, this.stopped.signal);
  }

  async work(): Promise<void> {
    const tracker = this.#tracker;
    while (!this.paused.signal.aborted) {
      await this.model.untilConnected();
      await tracker.ready();
      const open = tracker.open.peek();
      if (open?.chatId !== this.#chatId) return;
      if (!tracker.isChatInPlace) {
        await new Promise((resolve) => setTimeout(resolve, CHAT_CHECK_MS));
        continue;
      }
      const job = catchUpJob(open);
      if (!job) return;
      // A story that failed to load again lacks the latest steps, which would be paid for twice.
      if (tracker.loadError.peek()) throw new Error(tracker.loadError.peek());
      tracker.syncChat();
      const { failures } = tabState(this.#chatId);
      const step = stepsLeft(tracker, open, job).find(({ key }) => !failures[key] && !this.#made.has(key));
      if (!step) return finish(tracker, open, job);
      await this.#make(step);
    }
  }

  async #make({ key, label, run }: CatchUpStep): Promise<void> {
    const chatId = this.#chatId;
    this.label.value = label;
    this.#made.add(key);
    try {
      await run({ ask: this.model.ask });
      this.model.endStep({ keepAnswers: false });
      this.#failuresInARow = 0;
    } catch (error) {
      this.model.endStep({ keepAnswers: !(error instanceof Refusal && error.code === 'unusable-reply') });
      if (this.paused.signal.aborted || isRateLimit(error)) throw error;
      setTabState(chatId, {
        failures: { ...tabState(chatId).failures, [key]: { label, reason: errorMessage(error) } },
      });
      if (++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) throw error;
    }
  }
}

function finish(tracker: StoryTracker, open: OpenStory, job: CatchUpJob): void {
  setTabState(open.chatId, { status: undefined });
  setCatchUpJob({ ...job, finished: true });
  saveChatDebounced();
  const waiting = pendingChanges(open).length;
  const show = () => showStoryView(tracker.app, waiting > 0 ? 'review' : 'scenes');
  if (!isEmpty(tabState(open.chatId).failures))
    notify('warning', t`Catching up is over, but some steps failed. Click here to see them.`, show);
  else if (waiting > 0)
    notify('success', t`The story is caught up. Changes to review: ${waiting}. Click here to see them.`, show);
  else notify('success', t`The story is caught up.`, show);
}

/** Starts or resumes the open chat's job. Resolves when the run is over, and never rejects. */
export async function resume(tracker: StoryTracker, open: OpenStory): Promise<void> {
  const { chatId } = open;
  if (runs.peek()[chatId]) return;
  const run = new CatchUpRun(tracker, chatId);
  runs.value = { ...runs.peek(), [chatId]: run };
  // Two tabs that ran one job would pay for every step twice, so the tab that starts tells the others to pause.
  const otherTabs = new BroadcastChannel(`roleforge-catch-up-${chatId}`);
  otherTabs.addEventListener('message', () => pause(chatId));
  try {
    setTabState(chatId, { status: 'running' });
    otherTabs.postMessage('started');
    await run.work();
  } catch (error) {
    if (run.paused.signal.aborted) return;
    setTabState(chatId, { status: isEmpty(tabState(chatId).failures) || isRateLimit(error) ? 'paused' : 'failing' });
    notify('warning', t`Catching up is paused. ${errorMessage(error)}`, () => showStoryView(tracker.app, 'review'));
  } finally {
    otherTabs.close();
    runs.value = omit(runs.peek(), chatId);
  }
}

/** Lets the call under way finish, since it is paid for. */
export function pause(chatId: string): void {
  setTabState(chatId, { status: 'paused' });
  runs.peek()[chatId]?.paused.abort();
}

export function retryFailures(tracker: StoryTracker, open: OpenStory, job: CatchUpJob): Promise<void> {
  setTabState(open.chatId, { failures: {} });
  setCatchUpJob({ ...job, finished: false });
  saveChatDebounced();
  return resume(tracker, open);
}

/** Forgets the job. What it has stored stays. */
export function endCatchUp({ chatId }: OpenStory): void {
  setTabState(chatId, { status: undefined, failures: {}, answers: {} });
  setCatchUpJob(undefined);
  saveChatDebounced();
}

/** Goes on if this tab was running the job. Any other tab only offers to, since the first may still be at it. */
export async function takeUpAgain(tracker: StoryTracker, open: OpenStory): Promise<void> {
  const { status } = tabState(open.chatId);
  const show = () => showStoryView(tracker.app, 'review');
  if (status === 'running' && !runs.peek()[open.chatId]) {
    notify('info', t`Catching up goes on, and calls the model. Click here to watch or pause it.`, show);
    return resume(tracker, open);
  }
  if (status !== undefined || catchUpJob(open)?.finished !== false) return;
  notify('info', t`This chat has not finished catching up. Click here to resume.`, show);
}
