import { storyRoutes } from '../../../shared/contract/story-routes';
import { changeTitle, type Proposal } from '../../../shared/story/change';
import { findChanges, type Line, withProposals } from '../../../shared/story/findings';
import { holds } from '../../../shared/story/overlay';
import { quoteMessage } from '../../../shared/story/prompts';
import { withoutRepeats } from '../../../shared/story/repeats';
import type { Reading } from '../../../shared/story/story';
import { isStoryMessage, readingOf, type Stretch, unreadStretch } from '../../../shared/story/unread';
import { chatMessages } from '../../host/chat/chat';
import type { AskOptions } from '../../host/models/ask-model';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { createQueue } from '../../library/queue';
import type { Chronicle } from './chronicle';
import { withModel } from './model-work';
import type { OpenStory } from './open-story';
import { storySettings } from './settings';
import { sourcesOf } from './sources';

const MOST_REPLIES_ON_REQUEST = 30;
const MOST_FAULTS_TOLD = 3;

/** Those of searches that are under way, so that two never report the same messages. Each says if it got stored. */
const readingsInHand = new Map<Reading, Promise<boolean>>();
/** Searches store their findings in turn, so that each sees the entries that the one before has made. */
const inTurn = createQueue();

export function readingsOf(open: OpenStory): Reading[] {
  return [...open.story.readings, ...readingsInHand.keys()];
}

export async function lookNow(chronicle: Chronicle): Promise<number> {
  const open = await chronicle.require();
  const stretch = unreadStretch(chatMessages(), readingsOf(open), MOST_REPLIES_ON_REQUEST);
  const found = await lookForChanges(chronicle, open, stretch, {});
  if (found === 0)
    notify('info', stretch.first > stretch.last ? t`Every message has been read.` : t`Nothing new was found.`);
  return found;
}

/**
 * Reads a stretch of the open chat for new and changed lore, and resolves to how many changes it found.
 * It takes all that it needs from the chat before its first await, so the user may switch chats meanwhile.
 */
export async function lookForChanges(chronicle: Chronicle, open: OpenStory, stretch: Stretch, options: AskOptions) {
  const lines = linesOf(chronicle, stretch);
  const reading = readingOf(chatMessages()[lines.at(-1)?.source.messageId ?? -1]);
  if (!reading) return 0;
  const earlier = open.story.changes.filter((change) => holds(change, open.order));
  const waiting = earlier.filter(({ status }) => status === 'proposed');
  const known = withProposals(open.known(), waiting);

  const label = t`Looking for new and changed lore`;
  const overlapped = [...readingsInHand].flatMap(([{ anchor }, stored]) =>
    open.anchors.peek().has(anchor) ? stored : [],
  );
  const finding = withModel({ label, known, ...options }, (brief) => findChanges(lines, brief, tellOfLeftOut));
  const search = finding.then((found) =>
    inTurn(() =>
      submit(chronicle, open, withoutRepeats(found, earlier), overlapped.length === 0 ? reading : undefined),
    ),
  );

  // A reading covers every message before it, so it is stored only once the searches of those have succeeded too.
  const settleReading = async () => {
    try {
      await search;
      if ((await Promise.all(overlapped)).includes(false)) return false;
      if (overlapped.length > 0) await inTurn(() => submit(chronicle, open, [], reading));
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

async function submit(chronicle: Chronicle, open: OpenStory, found: readonly Proposal[], reading?: Reading) {
  await chronicle.ready();
  const now = chronicle.open.peek();
  const isStillOpen = now?.chatId === open.chatId && now.campaign.id === open.campaign.id;
  const proposals = found.flatMap((proposal) => (isStillOpen ? (now.reconciled(proposal) ?? []) : proposal));
  const apply = storySettings().skipReview.peek();
  const params = { id: open.campaign.id };
  await chronicle.app.backend.call(storyRoutes.addChanges, { params, body: { proposals, apply, reading } });
  await chronicle.refresh();
  const titles = [...new Set(proposals.map(changeTitle))].join(', ');
  if (titles) notify('info', apply ? t`The story changed: ${titles}.` : t`To review in the Story tab: ${titles}.`);
  return proposals.length;
}

function linesOf(chronicle: Chronicle, { first, last }: Stretch): Line[] {
  const told = chatMessages()
    .map((message, id) => ({ message, id }))
    .slice(first, last + 1)
    .filter(({ message }) => isStoryMessage(message));
  const deciders = told.map(({ message, id }, at) => {
    const next = told[at + 1];
    return message.is_user && next && !next.message.is_user ? next.id : id;
  });
  const sources = sourcesOf(chronicle, deciders);
  return told.flatMap(({ message }, at) => (sources[at] ? [{ text: quoteMessage(message), source: sources[at] }] : []));
}
