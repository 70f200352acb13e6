import pLimit from 'p-limit';
import { storyRoutes } from '../../../../shared/contract/story-routes';
import { changeTitle, type Proposal } from '../../../../shared/story/change';
import { quoteMessage } from '../../../../shared/story/model/prompts';
import { isInStory } from '../../../../shared/story/overlay';
import { findProposals, type SourcedText, withProposals } from '../../../../shared/story/proposals/find-proposals';
import { withoutRepeats } from '../../../../shared/story/proposals/repeats';
import { isStoryMessage, type MessageRange, readMarkOf, unreadRange } from '../../../../shared/story/proposals/unread';
import type { ReadMark } from '../../../../shared/story/story';
import { chatMessages } from '../../../host/chat/chat';
import type { AskOptions } from '../../../host/models/ask-model';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { sourcesOf } from '../chat/source-messages';
import { runModelJob } from '../model-jobs';
import type { OpenStory } from '../open-story';
import { storySettings } from '../settings';
import type { StoryTracker } from '../story-tracker';

const MAX_REPLIES_ON_REQUEST = 30;
const MAX_REASONS_SHOWN = 3;

/**
 * The read marks of running searches, so that two searches never report the same messages. Each promise says whether
 * its mark was stored.
 */
const runningSearches = new Map<ReadMark, Promise<boolean>>();
/** Searches store their proposals one at a time, so that each sees the entries that the previous one created. */
const storeQueue = pLimit(1);

export function readMarksOf(open: OpenStory): ReadMark[] {
  return [...open.story.readings, ...runningSearches.keys()];
}

/** Searches the unread messages at the user's request, and resolves to the number of changes found. */
export async function findChangesNow(tracker: StoryTracker): Promise<number> {
  const open = await tracker.require();
  const range = unreadRange(chatMessages(), readMarksOf(open), MAX_REPLIES_ON_REQUEST);
  const found = await findChangesIn(tracker, open, range, {});
  if (found === 0)
    notify('info', range.first > range.last ? t`Every message has been read.` : t`Nothing new was found.`);
  return found;
}

/**
 * Searches a range of the open chat for new and changed lore, and resolves to the number of changes found.
 * It reads all that it needs from the chat before its first await, so the user may switch chats meanwhile.
 */
export async function findChangesIn(tracker: StoryTracker, open: OpenStory, range: MessageRange, options: AskOptions) {
  const texts = messagesToSearch(tracker, range);
  const readMark = readMarkOf(chatMessages()[texts.at(-1)?.source.messageId ?? -1]);
  if (!readMark) return 0;
  const earlier = open.story.changes.filter((change) => isInStory(change, open.order));
  const pending = earlier.filter(({ status }) => status === 'proposed');
  const known = withProposals(open.knownEntries(), pending);

  const label = t`Looking for new and changed lore`;
  const overlapped = [...runningSearches].flatMap(([{ anchor }, stored]) =>
    open.anchors.peek().has(anchor) ? stored : [],
  );
  const modelCall = runModelJob({ label, known, ...options }, (context) =>
    findProposals(texts, context, warnOfLeftOut),
  );
  const search = modelCall.then((found) =>
    storeQueue(() =>
      submit(tracker, open, withoutRepeats(found, earlier), overlapped.length === 0 ? readMark : undefined),
    ),
  );

  // A read mark covers every message before it, so it is stored only after the searches of those have succeeded too.
  const storeReadMark = async () => {
    try {
      await search;
      if ((await Promise.all(overlapped)).includes(false)) return false;
      if (overlapped.length > 0) await storeQueue(() => submit(tracker, open, [], readMark));
      return true;
    } catch {
      return false;
    } finally {
      runningSearches.delete(readMark);
    }
  };
  runningSearches.set(readMark, storeReadMark());
  return search;
}

function warnOfLeftOut(errors: readonly Error[]): void {
  const reasons = [...new Set(errors.map(({ message }) => message))].slice(0, MAX_REASONS_SHOWN).join('; ');
  notify('warning', t`Proposals left out: ${errors.length}. The model was asked twice, and its answer ${reasons}.`);
}

async function submit(tracker: StoryTracker, open: OpenStory, found: readonly Proposal[], readMark?: ReadMark) {
  await tracker.ready();
  const now = tracker.open.peek();
  const isStillOpen = now?.chatId === open.chatId && now.campaign.id === open.campaign.id;
  const proposals = found.flatMap((proposal) => (isStillOpen ? (now.reconciled(proposal) ?? []) : proposal));
  const apply = storySettings().skipReview.peek();
  const params = { id: open.campaign.id };
  await tracker.app.backend.call(storyRoutes.addChanges, { params, body: { proposals, apply, reading: readMark } });
  const titles = [...new Set(proposals.map(changeTitle))].join(', ');
  if (titles) notify('info', apply ? t`The story changed: ${titles}.` : t`To review in the Story tab: ${titles}.`);
  return proposals.length;
}

/** The story messages in a range. A user's message is anchored to the reply after it, which decides its outcome. */
function messagesToSearch(tracker: StoryTracker, { first, last }: MessageRange): SourcedText[] {
  const storyMessages = chatMessages()
    .map((message, id) => ({ message, id }))
    .slice(first, last + 1)
    .filter(({ message }) => isStoryMessage(message));
  const sourceIds = storyMessages.map(({ message, id }, at) => {
    const next = storyMessages[at + 1];
    return message.is_user && next && !next.message.is_user ? next.id : id;
  });
  const sources = sourcesOf(tracker, sourceIds);
  return storyMessages.flatMap(({ message }, at) =>
    sources[at] ? [{ text: quoteMessage(message), source: sources[at] }] : [],
  );
}
