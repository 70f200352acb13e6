import { anchorOf } from '../../../shared/story/anchors';
import type { Reading } from '../../../shared/story/story';
import { firstUnread, repliesFrom, unreadStretch } from '../../../shared/story/unread';
import { errorMessage } from '../../../shared/text/error-message';
import { chatMessages } from '../../host/chat';
import { faultEnded, warnOnce } from '../../host/notices';
import { t } from '../../host/translate';
import { coalesce } from '../../library/coalesce';
import type { Chronicle } from './chronicle';
import { storySettings } from './settings';

const FAULT = 'story-watch';

/** Looks for changes every so many replies, while the user has that switched on. */
export function watchReplies(chronicle: Chronicle, lifetime: AbortSignal): void {
  const { findRegularly, findEvery } = storySettings();
  // A search that fails counts as made, or a broken model would be called again after every reply.
  const attempts: Reading[] = [];

  const looking = coalesce(async () => {
    try {
      const { lookForChanges, readingsOf } = await import('./find-changes');
      await chronicle.ready();
      const open = chronicle.open.peek();
      if (!open || !findRegularly.peek()) return;
      const messages = chatMessages();
      const replies = repliesFrom(messages, firstUnread(messages, [...readingsOf(open), ...attempts]));
      // A reply that is still being written has no anchor yet, and its turn will come.
      const latest = messages[replies.at(-1) ?? -1];
      const anchor = latest && anchorOf(latest);
      if (!latest || !anchor || replies.length < findEvery.peek()) return;

      attempts.push({ anchor, characters: latest.mes.length });
      const stretch = {
        ...unreadStretch(messages, readingsOf(open), 2 * findEvery.peek()),
        last: replies.at(-1) ?? 0,
      };
      await lookForChanges(chronicle, open, stretch, { background: true, signal: lifetime });
      faultEnded(FAULT);
    } catch (error) {
      if (error instanceof Error && error.name === 'Cancelled') return;
      warnOnce(FAULT, t`The search for new lore failed: ${errorMessage(error)}`);
    }
  });
  chronicle.app.generation.onRecord(() => findRegularly.peek() && void looking.run(), lifetime);
}
