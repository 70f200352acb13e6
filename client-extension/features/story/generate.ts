import { routes } from '../../../shared/contract/routes';
import { storyRoutes } from '../../../shared/contract/story-routes';
import type { Source, Target } from '../../../shared/story/change';
import { type Draft, fieldsOfDraft } from '../../../shared/story/draft';
import { type EntryRequest, parseEntryRequest } from '../../../shared/story/entry-request';
import type { Known } from '../../../shared/story/known-entities';
import { bareName } from '../../../shared/story/names';
import { quoteMessage } from '../../../shared/story/prompts';
import { isStoryMessage } from '../../../shared/story/unread';
import { mentionsIn } from '../../../shared/story/words';
import { writeEntry } from '../../../shared/story/write-entry';
import { chatMessages } from '../../host/chat/chat';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { bookNamed, refreshOrThrow, requireOwnEntries } from '../../library/find-by-name';
import type { Chronicle } from './chronicle';
import { withModel } from './model-work';
import { sourceOf } from './sources';

export interface Commission {
  readonly request: Omit<EntryRequest, 'book'>;
  /** A book's uuid. The open campaign's own book unless stated. */
  readonly book?: string;
  /** Chat text to draw on. The entry then rewinds with that message. */
  readonly passage?: { readonly text: string; readonly messageId: number };
}

interface Written {
  readonly draft: Draft;
  /** The campaign whose journal tells of it. */
  readonly campaignId: number | undefined;
  readonly source: Source | null;
}

const RECENT_MESSAGES = 10;

/** Asks the model, and stores nothing. */
export async function draftEntry(chronicle: Chronicle, commission: Commission, signal?: AbortSignal): Promise<Written> {
  const { request, book, passage } = commission;
  const { library } = chronicle.app;
  await chronicle.ready();
  const isPlayed = book === undefined || library.activeBooks.peek().some(({ uuid }) => uuid === book);
  const open = isPlayed ? await chronicle.require() : undefined;
  const source = passage && open ? sourceOf(chronicle, passage.messageId) : null;

  // An entry for a named book may be canon, so it is written knowing the books and not this campaign's story.
  const known = book === undefined ? (open?.known() ?? []) : (open?.unamended() ?? (await entriesOf(chronicle, book)));
  const label = request.name ? t`Writing an entry for "${request.name}"` : t`Writing an entry`;
  const draft = await withModel({ label, known, signal }, (brief) => writeEntry(request, passage?.text ?? '', brief));
  return { draft, campaignId: open?.campaign.id, source };
}

export async function generateEntry(
  chronicle: Chronicle,
  commission: Commission,
  signal?: AbortSignal,
): Promise<Target> {
  const { backend } = chronicle.app;
  const { book = '' } = commission;
  const { draft, campaignId, source } = await draftEntry(chronicle, commission, signal);
  let target: Target | null | undefined;
  if (campaignId === undefined) {
    const body = { ...fieldsOfDraft(draft), content: draft.content };
    target = { book, uid: (await backend.call(routes.addEntry, { params: { uuid: book }, body })).uid };
  } else {
    const body = { proposals: [{ kind: 'new', draft, source } as const], apply: true, book: commission.book };
    target = (await backend.call(storyRoutes.addChanges, { params: { id: campaignId }, body }))[0]?.target;
    await chronicle.refresh();
  }
  const home = chronicle.app.library.books.peek().find(({ uuid }) => uuid === target?.book);
  notify('success', t`"${draft.title}" was added to "${home?.name ?? ''}".`);
  return target as Target;
}

/** `/generate_lorebook`. Resolves to the new entry's uid. */
export async function generateFromCommand(chronicle: Chronicle, text: string): Promise<string> {
  const { book: bookName, ...request } = parseEntryRequest(text);
  await chronicle.ready();
  const { library } = chronicle.app;
  if (bookName) await refreshOrThrow(library);
  const book = bookName ? bookNamed(library, bookName) : undefined;
  if (!book && !library.campaign.peek()) {
    const advice = t`This chat has no campaign. Choose one with /rf-campaign, or add book:<name> to the command.`;
    throw new Error(library.loadError.peek() ?? advice);
  }
  if (book) requireOwnEntries(book);
  const commission = book ? { request, book: book.uuid } : { request, passage: recentMentions(request.name) };
  notify('info', t`Asking the model for the entry…`);
  return String((await generateEntry(chronicle, commission)).uid);
}

/** What the latest messages say of a name, newest first, since the start of a passage is what is kept of a long one. */
function recentMentions(name: string): Commission['passage'] {
  const mentions = chatMessages()
    .map((message, messageId) => ({ message, messageId }))
    .slice(-RECENT_MESSAGES)
    .filter(({ message }) => isStoryMessage(message) && mentionsIn(message.mes)(bareName(name)))
    .reverse();
  const text = mentions.map(({ message }) => quoteMessage(message)).join('\n\n');
  return mentions[0] && { text, messageId: mentions[0].messageId };
}

async function entriesOf({ app }: Chronicle, book: string): Promise<Known[]> {
  const { entries } = (await app.library.open(book)).peek();
  return entries.filter(({ enabled }) => enabled).map((entry) => ({ book, entry }));
}
