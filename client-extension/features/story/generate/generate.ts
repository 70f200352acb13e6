import { routes } from '../../../../shared/contract/routes';
import { storyRoutes } from '../../../../shared/contract/story-routes';
import type { SourceMessage, Target } from '../../../../shared/story/change';
import type { KnownEntry } from '../../../../shared/story/entities/known-entries';
import { bareName } from '../../../../shared/story/entities/names';
import { mentionsIn } from '../../../../shared/story/entities/words';
import { type EntryRequest, parseEntryRequest } from '../../../../shared/story/generate/entry-request';
import { fieldsOfGenerated, type GeneratedEntry } from '../../../../shared/story/generate/generated-entry';
import { writeEntry } from '../../../../shared/story/generate/write-entry';
import { quoteMessage } from '../../../../shared/story/model/prompts';
import { isStoryMessage } from '../../../../shared/story/proposals/unread';
import { chatMessages } from '../../../host/chat/chat';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { bookNamed, refreshOrThrow, requireOwnEntries } from '../../../library/find-by-name';
import { sourceOf } from '../chat/source-messages';
import { runModelJob } from '../model-jobs';
import type { StoryTracker } from '../story-tracker';

export interface EntryTask {
  readonly request: Omit<EntryRequest, 'book'>;
  /** The uuid of the book that gets the entry. Defaults to the open campaign's own book. */
  readonly book?: string;
  /** Chat text to draw on. The entry then rewinds with that message. */
  readonly excerpt?: { readonly text: string; readonly messageId: number };
}

interface WrittenEntry {
  readonly draft: GeneratedEntry;
  /** The campaign whose journal lists the entry. */
  readonly campaignId: number | undefined;
  readonly source: SourceMessage | null;
}

const RECENT_MESSAGES = 10;

/** Has the model write an entry, without storing it. */
export async function draftEntry(tracker: StoryTracker, task: EntryTask, signal?: AbortSignal): Promise<WrittenEntry> {
  const { request, book, excerpt } = task;
  const { library } = tracker.app;
  await tracker.ready();
  const isInCampaign = book === undefined || library.activeBooks.peek().some(({ uuid }) => uuid === book);
  const open = isInCampaign ? await tracker.require() : undefined;
  const source = excerpt && open ? sourceOf(tracker, excerpt.messageId) : null;

  // An entry for a named book may be canon, so the model sees the stored entries without this campaign's changes.
  const known =
    book === undefined ? (open?.knownEntries() ?? []) : (open?.storedEntries() ?? (await entriesOf(tracker, book)));
  const label = request.name ? t`Writing an entry for "${request.name}"` : t`Writing an entry`;
  const draft = await runModelJob({ label, known, signal }, (context) =>
    writeEntry(request, excerpt?.text ?? '', context),
  );
  return { draft, campaignId: open?.campaign.id, source };
}

/** Has the model write an entry, and stores it. */
export async function generateEntry(tracker: StoryTracker, task: EntryTask, signal?: AbortSignal): Promise<Target> {
  const { backend } = tracker.app;
  const { book = '' } = task;
  const { draft, campaignId, source } = await draftEntry(tracker, task, signal);
  let target: Target | null | undefined;
  if (campaignId === undefined) {
    const body = { ...fieldsOfGenerated(draft), content: draft.content };
    target = { book, uid: (await backend.call(routes.addEntry, { params: { uuid: book }, body })).uid };
  } else {
    const body = { proposals: [{ kind: 'new', draft, source } as const], apply: true, book: task.book };
    target = (await backend.call(storyRoutes.addChanges, { params: { id: campaignId }, body }))[0]?.target;
  }
  const targetBook = tracker.app.library.books.peek().find(({ uuid }) => uuid === target?.book);
  notify('success', t`"${draft.title}" was added to "${targetBook?.name ?? ''}".`);
  return target as Target;
}

/** `/generate_lorebook`. Resolves to the new entry's uid. */
export async function generateFromCommand(tracker: StoryTracker, text: string): Promise<string> {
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
  return String((await generateEntry(tracker, task)).uid);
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
