import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import type { EventName } from '../../shared/contract/events';
import type { Route } from '../../shared/contract/route';
import { routes } from '../../shared/contract/routes';
import type { DefaultCampaign } from '../../shared/contract/world-routes';
import { errorMessage } from '../../shared/errors/error-message';
import type { Book, BookSummary } from '../../shared/lore/book';
import { activeBookIds, type Campaign, type World } from '../../shared/lore/world';
import type { Backend } from '../backend/backend';
import { retryWhileReady } from '../backend/retry';
import { t } from '../host/translate';
import { watchChatBinding } from './chat-binding';
import { coalesce } from './coalesce';
import { createLists, NO_LISTS } from './lists';
import { ANSWER_WITHIN_MS } from './open-book';
import { OpenBooks } from './open-books';

/** The page's live copy of the account's library. Empty while the plugin is missing. */
export interface Library {
  readonly books: ReadonlySignal<readonly BookSummary[]>;
  readonly worlds: ReadonlySignal<readonly World[]>;
  readonly campaigns: ReadonlySignal<readonly Campaign[]>;
  readonly defaultCampaigns: ReadonlySignal<readonly DefaultCampaign[]>;
  /** Why the lists could not be loaded the last time. They then stay as they were. */
  readonly loadError: ReadonlySignal<string | undefined>;
  /** The campaign that the open chat is bound to. It is right as soon as a chat has opened, with no request. */
  readonly campaign: ReadonlySignal<Campaign | undefined>;
  /** That campaign's books in assignment order, the world's first, each once. */
  readonly activeBooks: ReadonlySignal<readonly BookSummary[]>;
  /** True while the open chat names a campaign and the plugin cannot be reached to load it. */
  readonly campaignUnavailable: ReadonlySignal<boolean>;
  /** Resolves once the lists above are loaded, with every change heard of so far, or have failed to. Never rejects. */
  ready(): Promise<void>;
  /** Loads the lists again, and catches every loaded book up. Call it when a change must be seen at once. */
  refresh(): Promise<void>;
  /** Binds the open chat, or unbinds it. */
  bind(campaign: Campaign | undefined): Promise<void>;
  /** For a campaign that must first be fetched or made. Rejects, and binds nothing, if another chat opens meanwhile. */
  bindWhenResolved(find: () => Promise<Campaign>): Promise<void>;
  /** A book with its entries, fetched once and then kept current. Unchanged entries keep their identity. */
  open(uuid: string): Promise<ReadonlySignal<Book>>;
}

const CHANGES: readonly EventName[] = [
  'lorebook.created',
  'lorebook.updated',
  'lorebook.deleted',
  'lorebook.entryAdded',
  'lorebook.entryUpdated',
  'lorebook.entryDeleted',
  'world.created',
  'world.updated',
  'world.deleted',
  'campaign.created',
  'campaign.updated',
  'campaign.deleted',
  'campaign.defaultChanged',
  'library.restored',
];

/** Writes that cannot change a book, a world or a campaign. A turn makes some of them, and should not wait. */
const LEAVES_LIBRARY = /fragment|economy|lorekeeper|\/lore\/search|\/story\/(chats|scenes|jobs)|\/preview$/;
const RESTORES: readonly Route[] = [routes.restoreBackup, routes.restoreSnapshot, routes.startEmpty];

export function openLibrary(backend: Backend, lifetime: AbortSignal): Library {
  const { replace, ...lists } = createLists();
  const loadError = signal<string | undefined>(undefined);
  const openBooks = new OpenBooks(backend);
  const binding = watchChatBinding(lists.campaigns, lifetime);
  const retry = retryWhileReady(backend, () => loading.run(), lifetime);

  const loading = coalesce(async () => {
    if (backend.status.peek() === 'checking') await backend.checkStatus();
    try {
      if (backend.status.peek() === 'missing') {
        replace(NO_LISTS);
        throw new Error(t`This needs the RoleForge server plugin. Type /rf for the steps that add it.`);
      }
      const loaded = await backend.call(routes.library, {}, { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
      batch(() => {
        replace(loaded);
        binding.learnDefaults(loaded.defaultCampaigns);
        loadError.value = undefined;
      });
      await openBooks.catchUp(loaded.books);
      retry.succeeded();
    } catch (error) {
      loadError.value = errorMessage(error);
      retry.failed(error);
    }
  });
  followChanges(backend, loading.run, openBooks, lifetime);

  const { campaign } = binding;
  return {
    ...lists,
    loadError,
    campaign,
    activeBooks: activeBooks(lists, campaign),
    campaignUnavailable: computed(() => binding.isUnresolved.value && loadError.value !== undefined),
    ready: loading.settled,
    refresh: loading.run,
    bind: binding.bind,
    bindWhenResolved: binding.bindOnceFound,
    open: (uuid) => openBooks.open(uuid),
  };
}

/** Every change, whoever made it, leads to the same reload: no event has to arrive, or arrive in order. */
function followChanges(
  backend: Backend,
  reload: () => Promise<void>,
  openBooks: OpenBooks,
  lifetime: AbortSignal,
): void {
  backend.on('library.restored', () => openBooks.markStale(), lifetime);
  for (const event of CHANGES) backend.on(event, reload, lifetime);
  backend.onCatchUp(reload, lifetime);
  backend.afterWrite((route) => {
    if (RESTORES.includes(route)) openBooks.markStale();
    return LEAVES_LIBRARY.test(route.path) ? undefined : reload();
  }, lifetime);

  let status = backend.status.peek();
  const stop = backend.status.subscribe((next) => {
    // The first load is waiting for the first check.
    if (next !== status && status !== 'checking' && next !== 'unreachable') void reload();
    status = next;
  });
  lifetime.addEventListener('abort', stop);
  void reload();
}

function activeBooks(
  { books, worlds }: Pick<Library, 'books' | 'worlds'>,
  campaign: Library['campaign'],
): Library['activeBooks'] {
  let last: readonly BookSummary[] = [];
  return computed(() => {
    const world = worlds.value.find(({ id }) => id === campaign.value?.worldId);
    const uuids = world && campaign.value ? activeBookIds(world, campaign.value) : [];
    const next = uuids.flatMap((uuid) => books.value.find((book) => book.uuid === uuid) ?? []);
    // A change to some other book should not look like a change to these.
    if (next.length !== last.length || next.some((book, index) => book !== last[index])) last = next;
    return last;
  });
}
