import pLimit from 'p-limit';
import { storyRoutes } from '../../../../shared/contract/subjects/story-routes';
import { translatedList } from '../../../../shared/errors/message';
import { isStoryMessage } from '../../../../shared/lore/message';
import { changeTitle, type Proposal } from '../../../../shared/story/change';
import { quoteMessage } from '../../../../shared/story/model/prompts';
import { isInStory } from '../../../../shared/story/overlay';
import { findProposals, type SourcedText, withProposals } from '../../../../shared/story/proposals/find-proposals';
import { readMarkOf, textChecksum, unreadIds } from '../../../../shared/story/proposals/read-marks';
import { withoutRepeats } from '../../../../shared/story/proposals/repeats';
import { WaitingEntries } from '../../../../shared/story/proposals/waiting-entries';
import type { ReadMark } from '../../../../shared/story/story';
import { latestRange, type MessageRange } from '../../../../shared/story/story-messages';
import { chatMessages } from '../../../host/chat/chat';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { sourcesOf } from '../chat/source-messages';
import { type JobOptions, runModelJob } from '../model-jobs';
import type { OpenStory } from '../open-story';
import { storySettings } from '../settings';
import type { StoryTracker } from '../story-tracker';
import { pendingChanges } from './decisions';

const MAX_REPLIES_ON_REQUEST = 30;
const MAX_REASONS_SHOWN = 3;

/** The read marks of running searches, so that two searches never report the same messages. */
const runningSearches = new Set<ReadMark>();
/** Searches store their proposals one at a time, so that each sees the entries that the previous one created. */
const storeQueue = pLimit(1);

interface SearchOptions extends JobOptions {
  /** Shows no toast for what it finds. */
  readonly quiet?: boolean;
  /** Holds the proposals for review, whatever the user's setting. */
  readonly review?: boolean;
}

export function readMarksOf(open: OpenStory): ReadMark[] {
  return [...open.story.readings, ...runningSearches];
}

/** The ids of the unread messages that lie too far back for `findChangesNow`. */
export function earlierUnread(open: OpenStory): number[] {
  const { first } = latestRange(chatMessages(), MAX_REPLIES_ON_REQUEST);
  return first === 0 ? [] : unreadIds(chatMessages(), readMarksOf(open)).filter((id) => id < first);
}

/** Searches the latest unread messages at the user's request, and resolves to the number of changes found. */
export async function findChangesNow(tracker: StoryTracker, signal?: AbortSignal): Promise<number> {
  const open = await tracker.require();
  const range = latestRange(chatMessages(), MAX_REPLIES_ON_REQUEST);
  const hasUnread = unreadIds(chatMessages(), readMarksOf(open)).some((id) => id >= range.first);
  const earlier = earlierUnread(open).length;
  const isSearching = [...runningSearches].some(({ anchor }) => open.anchors.peek().has(anchor));
  const found = await findChangesIn(tracker, open, range, { signal });
  if (found > 0) return found;

  if (!hasUnread && isSearching) notify('info', t`A search is still running.`);
  else if (earlier === 0) notify('info', hasUnread ? t`Nothing new was found.` : t`Every message has been read.`);
  else {
    const latest = hasUnread
      ? t`Nothing new was found in the latest messages.`
      : t`The latest messages have been read.`;
    notify('info', `${latest} ${t`Earlier ones not read: ${earlier}. See Review in the “Track story” tab.`}`);
  }
  return 0;
}

/** Searches the next unread messages before the latest. Later ones may have overtaken what it finds, hence the review. */
export async function findEarlierChanges(tracker: StoryTracker): Promise<void> {
  const open = await tracker.require();
  const last = earlierUnread(open).at(-1) ?? -1;
  const range = latestRange(chatMessages().slice(0, last + 1), MAX_REPLIES_ON_REQUEST);
  if ((await findChangesIn(tracker, open, range, { review: true })) > 0) return;
  notify('info', t`Nothing new was found in messages ${range.first} to ${range.last}.`);
}

/**
 * Searches the unread messages in a range of the open chat for new and changed lore, and resolves to the number of
 * changes found. It reads all that it needs from the chat before its first await, so the user may switch chats meanwhile.
 */
export async function findChangesIn(
  tracker: StoryTracker,
  open: OpenStory,
  range: MessageRange,
  { review, quiet, ...options }: SearchOptions,
) {
  const ids = unreadIds(chatMessages(), readMarksOf(open)).filter((id) => id >= range.first && id <= range.last);
  if (ids.length === 0) return 0;
  const texts = messagesToSearch(tracker, ids, range.last);
  const readMark = markFor(open, ids, texts.at(-1)?.source.messageId ?? -1);
  if (!readMark) return 0;
  const earlier = open.story.changes.filter((change) => isInStory(change, open.order));
  const pending = pendingChanges(open);
  // What is applied without review must not build on an entry that still waits for it.
  const waiting = new WaitingEntries(review || !storySettings().skipReview.peek() ? pending : []);
  const known = [...withProposals(open.knownEntries(), pending), ...waiting.known];

  const label = t`Looking for new and changed lore`;
  runningSearches.add(readMark);
  try {
    const found = await runModelJob({ label, known, ...options }, (context) =>
      findProposals(texts, context, warnOfLeftOut),
    );
    const fresh = withoutRepeats(
      found.flatMap((proposal) => waiting.storable(proposal) ?? []),
      earlier,
    );
    return await storeQueue(() => submit(tracker, open, fresh, { readMark, review, quiet }));
  } finally {
    runningSearches.delete(readMark);
  }
}

/** A mark on one message which says that these were read. It replaces any that is there, and so takes over its texts. */
function markFor(open: OpenStory, readIds: readonly number[], markedId: number): ReadMark | undefined {
  const messages = chatMessages().slice(0, markedId + 1);
  const mark = readMarkOf(messages[markedId]);
  if (!mark) return undefined;
  const replaced = open.story.readings.filter(({ anchor }) => anchor === mark.anchor);
  const unread = new Set(unreadIds(messages, replaced).filter((id) => !readIds.includes(id)));
  const read = messages.filter((message, id) => isStoryMessage(message) && !unread.has(id));
  return { ...mark, texts: read.map(textChecksum) };
}

function warnOfLeftOut(errors: readonly Error[]): void {
  const reasons = [...new Set(errors.map(({ message }) => message))].slice(0, MAX_REASONS_SHOWN).join('; ');
  notify('warning', t`Proposals left out: ${errors.length}. The model was asked twice, and its answer ${reasons}.`);
}

async function submit(
  tracker: StoryTracker,
  open: OpenStory,
  found: readonly Proposal[],
  { readMark, review, quiet }: SearchOptions & { readMark: ReadMark },
) {
  await tracker.ready();
  const now = tracker.open.peek();
  const isStillOpen = now?.chatId === open.chatId && now.campaign.id === open.campaign.id;
  const proposals = found
    .flatMap((proposal) => (isStillOpen ? (now.reconciled(proposal) ?? []) : proposal))
    // The entry may have been locked while the model was reading.
    .filter(({ target }) => !(target && (isStillOpen ? now : open).storedEntry(target.book, target.uid)?.locked));
  const apply = storySettings().skipReview.peek() && !review;
  const params = { id: open.campaign.id };
  await tracker.app.backend.call(storyRoutes.addChanges, { params, body: { proposals, apply, reading: readMark } });
  const titles = translatedList([...new Set(proposals.map(changeTitle))]);
  if (titles && !quiet)
    notify('info', apply ? t`The story changed: ${titles}.` : t`To review in the “Track story” tab: ${titles}.`);
  return proposals.length;
}

/** A user's message is anchored to the reply after it, which decides its outcome, unless that comes after `lastId`. */
function messagesToSearch(tracker: StoryTracker, ids: readonly number[], lastId: number): SourcedText[] {
  const messages = chatMessages();
  const sourceIds = ids.map((id) => {
    const next = messages.findIndex((message, at) => at > id && at <= lastId && isStoryMessage(message));
    return messages[id]?.is_user && messages[next] && !messages[next].is_user ? next : id;
  });
  return sourcesOf(tracker, sourceIds).flatMap((source, at) => {
    const message = messages[ids[at] ?? -1];
    return message ? [{ text: quoteMessage(message), source }] : [];
  });
}
