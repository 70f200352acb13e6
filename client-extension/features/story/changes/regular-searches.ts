import { errorMessage } from '../../../../shared/errors/error-message';
import { firstUnread, readMarkOf } from '../../../../shared/story/proposals/read-marks';
import type { ReadMark } from '../../../../shared/story/story';
import { latestRange, repliesFrom } from '../../../../shared/story/story-messages';
import { coalesce } from '../../../backend/coalesce';
import { anySignal } from '../../../host/any-signal';
import { chatMessages } from '../../../host/chat/chat';
import { resetWarning, warnOnce } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { Cancelled } from '../model-jobs';
import { storySettings } from '../settings';
import type { StoryTracker } from '../story-tracker';
import { findChangesIn, readMarksOf } from './find-changes';

const FAULT = 'story-watch';

/** Returns the function to call after each reply, which searches for changes if one is due. It never rejects. */
export function regularSearches(tracker: StoryTracker, lifetime: AbortSignal): () => Promise<void> {
  const { findRegularly, findEvery } = storySettings();
  // A failed search counts too, or a broken model would be called again after every reply.
  const attempts: ReadMark[] = [];
  let switchedOn = new AbortController();
  const stopFollowing = findRegularly.subscribe(() => {
    switchedOn.abort();
    switchedOn = new AbortController();
  });
  lifetime.addEventListener('abort', stopFollowing);

  async function searchIfDue(signal: AbortSignal): Promise<void> {
    await tracker.ready();
    const open = tracker.open.peek();
    if (!open || !findRegularly.peek()) return;
    const messages = chatMessages();
    const replies = repliesFrom(messages, firstUnread(messages, [...readMarksOf(open), ...attempts]));
    const last = replies.at(-1) ?? -1;
    // A reply that is still streaming has no anchor yet. This runs again when it is recorded.
    if (replies.length < findEvery.peek() || !readMarkOf(messages[last])) return;

    // Mark the earlier replies too, or each swipe and each regenerated group round would start another search.
    attempts.push(...replies.slice(-1 - findEvery.peek()).flatMap((id) => readMarkOf(messages[id]) ?? []));
    const range = { ...latestRange(messages, 2 * findEvery.peek()), last };
    await findChangesIn(tracker, open, range, { background: true, signal });
    resetWarning(FAULT);
  }

  return coalesce(() => {
    const signal = anySignal([lifetime, switchedOn.signal]);
    return searchIfDue(signal).catch((error) => {
      if (signal.aborted || error instanceof Cancelled) return;
      warnOnce(FAULT, t`The search for new lore failed: ${errorMessage(error)}`);
    });
  });
}
