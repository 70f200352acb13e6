import { errorMessage } from '../../../../shared/errors/error-message';
import { firstUnread, readMarkOf, repliesFrom, unreadRange } from '../../../../shared/story/proposals/unread';
import type { ReadMark } from '../../../../shared/story/story';
import { coalesce } from '../../../backend/coalesce';
import { chatMessages } from '../../../host/chat/chat';
import { resetWarning, warnOnce } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { storySettings } from '../settings';
import type { StoryTracker } from '../story-tracker';

const FAULT = 'story-watch';

/** Looks for changes every so many replies, while the user has that switched on. */
export function watchReplies(tracker: StoryTracker, lifetime: AbortSignal): void {
  const { findRegularly, findEvery } = storySettings();
  // A search that fails counts as made, or a broken model would be called again after every reply.
  const attempts: ReadMark[] = [];
  let switchedOn = new AbortController();
  const stopFollowing = findRegularly.subscribe(() => {
    switchedOn.abort();
    switchedOn = new AbortController();
  });
  lifetime.addEventListener('abort', stopFollowing);

  async function lookIfDue(signal: AbortSignal): Promise<void> {
    const { findChangesIn, readMarksOf } = await import('./find-changes');
    await tracker.ready();
    const open = tracker.open.peek();
    if (!open || !findRegularly.peek()) return;
    const messages = chatMessages();
    const replies = repliesFrom(messages, firstUnread(messages, [...readMarksOf(open), ...attempts]));
    const last = replies.at(-1) ?? -1;
    // A reply that is still being written has no anchor yet, and its turn will come.
    if (replies.length < findEvery.peek() || !readMarkOf(messages[last])) return;

    // The earlier replies count too, or each swipe, and each regenerating of a group's round, would set off a search.
    attempts.push(...replies.slice(-1 - findEvery.peek()).flatMap((id) => readMarkOf(messages[id]) ?? []));
    const stretch = { ...unreadRange(messages, readMarksOf(open), 2 * findEvery.peek()), last };
    await findChangesIn(tracker, open, stretch, { background: true, signal });
    resetWarning(FAULT);
  }

  const looking = coalesce(() => {
    const signal = AbortSignal.any([lifetime, switchedOn.signal]);
    return lookIfDue(signal).catch((error) => {
      const wasCalledOff = signal.aborted || (error instanceof Error && error.name === 'Cancelled');
      if (!wasCalledOff) warnOnce(FAULT, t`The search for new lore failed: ${errorMessage(error)}`);
    });
  });
  tracker.app.generation.onRecord(() => findRegularly.peek() && void looking(), lifetime);
}
