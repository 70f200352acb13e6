import pLimit from 'p-limit';
import { storyRoutes } from '../../../../shared/contract/story-routes';
import { changeTitle, type Proposal } from '../../../../shared/story/change';
import { quoteMessage } from '../../../../shared/story/model/prompts';
import { isInStory } from '../../../../shared/story/overlay';
import { findChanges, type SourcedText, withProposals } from '../../../../shared/story/proposals/find-changes';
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

const MOST_REPLIES_ON_REQUEST = 30;
const MOST_FAULTS_TOLD = 3;

/** Those of searches that are under way, so that two never report the same messages. Each says if it got stored. */
const readingsInHand = new Map<ReadMark, Promise<boolean>>();
/** Searches store their findings in turn, so that each sees the entries that the one before has made. */
const inTurn = pLimit(1);

export function readMarksOf(open: OpenStory): ReadMark[] {
  return [...open.story.readings, ...readingsInHand.keys()];
}

export async function findChangesNow(tracker: StoryTracker): Promise<number> {
  const open = await tracker.require();
  const stretch = unreadRange(chatMessages(), readMarksOf(open), MOST_REPLIES_ON_REQUEST);
  const found = await findChangesIn(tracker, open, stretch, {});
  if (found === 0)
    notify('info', stretch.first > stretch.last ? t`Every message has been read.` : t`Nothing new was found.`);
  return found;
}

/**
 * Reads a stretch of the open chat for new and changed lore, and resolves to how many changes it found.
 * It takes all that it needs from the chat before its first await, so the user may switch chats meanwhile.
 */
export async function findChangesIn(
  tracker: StoryTracker,
  open: OpenStory,
  stretch: MessageRange,
  options: AskOptions,
) {
  const lines = linesOf(tracker, stretch);
  const reading = readMarkOf(chatMessages()[lines.at(-1)?.source.messageId ?? -1]);
  if (!reading) return 0;
  const earlier = open.story.changes.filter((change) => isInStory(change, open.order));
  const waiting = earlier.filter(({ status }) => status === 'proposed');
  const known = withProposals(open.knownEntries(), waiting);

  const label = t`Looking for new and changed lore`;
  const overlapped = [...readingsInHand].flatMap(([{ anchor }, stored]) =>
    open.anchors.peek().has(anchor) ? stored : [],
  );
  const finding = runModelJob({ label, known, ...options }, (brief) => findChanges(lines, brief, tellOfLeftOut));
  const search = finding.then((found) =>
    inTurn(() => submit(tracker, open, withoutRepeats(found, earlier), overlapped.length === 0 ? reading : undefined)),
  );

  // A reading covers every message before it, so it is stored only once the searches of those have succeeded too.
  const settleReading = async () => {
    try {
      await search;
      if ((await Promise.all(overlapped)).includes(false)) return false;
      if (overlapped.length > 0) await inTurn(() => submit(tracker, open, [], reading));
      return true;
    } catch {
      return false;
    } finally {
      readingsInHand.delete(reading);
    }
  };
  readingsInHand.set(reading, settleReading());
  return search;
}

function tellOfLeftOut(faults: readonly Error[]): void {
  const reasons = [...new Set(faults.map(({ message }) => message))].slice(0, MOST_FAULTS_TOLD).join('; ');
  notify('warning', t`Findings left out: ${faults.length}. The model was asked twice, and its answer ${reasons}.`);
}

async function submit(tracker: StoryTracker, open: OpenStory, found: readonly Proposal[], reading?: ReadMark) {
  await tracker.ready();
  const now = tracker.open.peek();
  const isStillOpen = now?.chatId === open.chatId && now.campaign.id === open.campaign.id;
  const proposals = found.flatMap((proposal) => (isStillOpen ? (now.reconciled(proposal) ?? []) : proposal));
  const apply = storySettings().skipReview.peek();
  const params = { id: open.campaign.id };
  await tracker.app.backend.call(storyRoutes.addChanges, { params, body: { proposals, apply, reading } });
  await tracker.refresh();
  const titles = [...new Set(proposals.map(changeTitle))].join(', ');
  if (titles) notify('info', apply ? t`The story changed: ${titles}.` : t`To review in the Story tab: ${titles}.`);
  return proposals.length;
}

function linesOf(tracker: StoryTracker, { first, last }: MessageRange): SourcedText[] {
  const told = chatMessages()
    .map((message, id) => ({ message, id }))
    .slice(first, last + 1)
    .filter(({ message }) => isStoryMessage(message));
  const deciders = told.map(({ message, id }, at) => {
    const next = told[at + 1];
    return message.is_user && next && !next.message.is_user ? next.id : id;
  });
  const sources = sourcesOf(tracker, deciders);
  return told.flatMap(({ message }, at) => (sources[at] ? [{ text: quoteMessage(message), source: sources[at] }] : []));
}
