import { isStoryMessage } from '../../../../shared/lore/message';
import type { Target } from '../../../../shared/story/change';
import { findKnown, type KnownEntry } from '../../../../shared/story/entities/known-entries';
import { bareName, type Named } from '../../../../shared/story/entities/names';
import { mentionsIn } from '../../../../shared/story/entities/words';
import { type EntryRequest, parseEntryRequest } from '../../../../shared/story/generate/entry-request';
import type { GeneratedEntry } from '../../../../shared/story/generate/generated-entry';
import { writeAmendment } from '../../../../shared/story/generate/write-amendment';
import { writeEntry } from '../../../../shared/story/generate/write-entry';
import { refuseIfLocked } from '../../../../shared/story/lock';
import { quoteMessage } from '../../../../shared/story/model/prompts';
import { amendmentOf } from '../../../../shared/story/proposals/amendment-of';
import { chatMessages } from '../../../host/chat/chat';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { bookNamed, refreshOrThrow, requireOwnEntries } from '../../../library/find-by-name';
import { sourceOf } from '../chat/source-messages';
import { runModelJob } from '../model-jobs';
import type { StoryTracker } from '../story-tracker';
import { storeAmendment, storeEntry } from './store-generated';

export interface EntryTask {
  readonly request: Omit<EntryRequest, 'book'>;
  /** The uuid of the book that gets the entry. Defaults to the open campaign's own book. */
  readonly book?: string;
  /** Chat text to draw on. The entry then rewinds with that message. */
  readonly excerpt?: { readonly text: string; readonly messageId: number };
  /** Adds an entry even if the subject has one. */
  readonly separate?: boolean;
}

interface WrittenEntry {
  readonly draft: GeneratedEntry;
  /** The campaign whose journal lists the entry. */
  readonly campaignId: number | undefined;
}

const RECENT_MESSAGES = 10;

/** What a task reads from the open chat before the model is called. */
async function prepare(tracker: StoryTracker, { request, book, excerpt }: EntryTask) {
  const { library } = tracker.app;
  await tracker.ready();
  const isInCampaign = book === undefined || library.activeBooks.peek().some(({ uuid }) => uuid === book);
  const open = isInCampaign ? await tracker.require() : undefined;
  const source = excerpt && open ? sourceOf(tracker, excerpt.messageId) : null;

  // An entry for a named book may be canon, so the model sees the stored entries without this campaign's changes.
  const known =
    book === undefined ? (open?.knownEntries() ?? []) : (open?.storedEntries() ?? (await entriesOf(tracker, book)));
  const label = request.name ? t`Writing an entry for "${request.name}"` : t`Writing an entry`;
  return { open, source, known, label, story: excerpt?.text ?? '' };
}

/** Has the model write a new entry, without storing it. */
export async function draftEntry(tracker: StoryTracker, task: EntryTask, signal?: AbortSignal): Promise<WrittenEntry> {
  const { open, known, label, story } = await prepare(tracker, task);
  const draft = await runModelJob({ label, known, signal }, (context) => writeEntry(task.request, story, context));
  return { draft, campaignId: open?.campaign.id };
}

/** Has the model write an entry, or amend the one that its subject has, and stores the result. */
export async function generateEntry(tracker: StoryTracker, task: EntryTask, signal?: AbortSignal): Promise<Target> {
  const { request, book, separate } = task;
  const { open, source, known, label, story } = await prepare(tracker, task);
  const store = { tracker, book, campaignId: open?.campaign.id };
  // This reads the entries anew each time, since another job may have written the subject's during the model call.
  const entryAbout = async (named: Named) => {
    if (separate) return undefined;
    await tracker.ready();
    const inCampaign = () => (open && tracker.open.peek() === open ? open.knownEntries() : known);
    return findKnown(book === undefined ? inCampaign() : await entriesOf(tracker, book), named);
  };

  const subject = await entryAbout({ title: request.name, aliases: [] });
  if (subject) {
    refuseIfLocked(subject.entry);
    const amending = { subject, focus: request.focus, story, source };
    const proposal = await runModelJob({ label, known, signal }, (context) => writeAmendment(amending, context));
    return storeAmendment(store, subject, proposal);
  }
  const draft = await runModelJob({ label, known, signal }, (context) => writeEntry(request, story, context));
  const named = await entryAbout(draft);
  return named ? storeAmendment(store, named, amendmentOf(named, draft, source)) : storeEntry(store, draft, source);
}

/** `/generate_lorebook`. Resolves to the entry's uid. */
export async function generateFromCommand(
  tracker: StoryTracker,
  text: string,
  { separate, signal }: { separate?: boolean; signal?: AbortSignal } = {},
): Promise<string> {
  const { book: bookName, ...request } = parseEntryRequest(text);
  await tracker.ready();
  const { library } = tracker.app;
  if (bookName) await refreshOrThrow(library);
  const book = bookName ? bookNamed(library, bookName) : undefined;
  if (!book && !library.campaign.peek()) {
    const advice = t`This chat has no campaign. Choose one with /rf-campaign, or add book:<name> to the command.`;
    throw new Error(library.loadError.peek() ?? advice);
  }
  if (book) requireOwnEntries(book);
  const task = book ? { request, book: book.uuid } : { request, excerpt: recentMentions(request.name) };
  notify('info', t`Asking the model for the entry…`);
  return String((await generateEntry(tracker, { ...task, separate }, signal)).uid);
}

/** The latest messages that mention a name. Newest first, because a long excerpt is cut at its end. */
function recentMentions(name: string): EntryTask['excerpt'] {
  const mentions = chatMessages()
    .map((message, messageId) => ({ message, messageId }))
    .slice(-RECENT_MESSAGES)
    .filter(({ message }) => isStoryMessage(message) && mentionsIn(message.mes)(bareName(name)))
    .reverse();
  const text = mentions.map(({ message }) => quoteMessage(message)).join('\n\n');
  return mentions[0] && { text, messageId: mentions[0].messageId };
}

async function entriesOf({ app }: StoryTracker, book: string): Promise<KnownEntry[]> {
  const { entries } = (await app.library.open(book)).peek();
  return entries.filter(({ enabled }) => enabled).map((entry) => ({ book, entry }));
}
