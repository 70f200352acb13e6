import { errorMessage } from '../../../../shared/errors/error-message';
import { firstUnread, latestRange, readMarkOf, repliesFrom } from '../../../../shared/story/proposals/unread';
import type { ReadMark } from '../../../../shared/story/story';
import { coalesce } from '../../../backend/coalesce';
import { anySignal } from '../../../host/any-signal';
import { chatMessages } from '../../../host/chat/chat';
import { resetWarning, warnOnce } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { storySettings } from '../settings';
import type { StoryTracker } from '../story-tracker';

const FAULT = 'story-watch';

/** Searches for changes every `findEvery` replies, while the user has that switched on. */
export function watchReplies(tracker: StoryTracker, lifetime: AbortSignal): void {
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
    const { findChangesIn, readMarksOf } = await import('./find-changes');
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

  const searching = coalesce(() => {
    const signal = anySignal([lifetime, switchedOn.signal]);
    return searchIfDue(signal).catch((error) => {
      const wasCancelled = signal.aborted || (error instanceof Error && error.name === 'Cancelled');
      if (!wasCancelled) warnOnce(FAULT, t`The search for new lore failed: ${errorMessage(error)}`);
    });
  });
  tracker.app.generation.onRecord(() => findRegularly.peek() && void searching(), lifetime);
}
