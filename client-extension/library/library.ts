import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { memoize, once } from 'lodash-es';
import type { DefaultCampaign } from '../../shared/contract/subjects/world-routes';
import { errorMessage } from '../../shared/errors/error-message';
import type { Book, BookSummary } from '../../shared/lore/book';
import { activeBookIds, type Campaign, type World } from '../../shared/lore/world';
import type { Backend } from '../backend/backend';
import { LIBRARY } from '../backend/queries/event-invalidations';
import { keys } from '../backend/queries/keys';
import { EMPTY_LISTS, listsQuery } from '../backend/queries/lists-query';
import { reuseUnchanged } from '../backend/queries/reuse-unchanged';
import { nativeNameOf } from './book-id';
import { watchChatBinding } from './chat-binding';
import type { NativeLibrary } from './native/native-library';
import { watchOpenBooks } from './open-books';
import { UndoHistory } from './undo-history';

/** The account's library as signals, and the open chat's place in it. Empty while it has none, or its plugin is missing. */
export interface Library {
  readonly books: ReadonlySignal<readonly BookSummary[]>;
  /** SillyTavern's own books, with ids for uuids. Empty until `native` has been called. */
  readonly nativeBooks: ReadonlySignal<readonly BookSummary[]>;
  readonly worlds: ReadonlySignal<readonly World[]>;
  readonly campaigns: ReadonlySignal<readonly Campaign[]>;
  readonly defaultCampaigns: ReadonlySignal<readonly DefaultCampaign[]>;
  /** False while the lists are empty only because they have not been fetched. */
  readonly isLoaded: ReadonlySignal<boolean>;
  /** Why the lists or an open book could not be refetched. They keep their last data meanwhile. */
  readonly loadError: ReadonlySignal<string | undefined>;
  /** The campaign that the open chat is bound to. It is right as soon as a chat has opened, with no request. */
  readonly campaign: ReadonlySignal<Campaign | undefined>;
  /** That campaign's books in assignment order, the world's first, each once, without the links that a copy replaces. */
  readonly activeBooks: ReadonlySignal<readonly BookSummary[]>;
  /** True while the open chat is bound to a campaign that is not in the lists, and the lists fail to load or have no library behind them. */
  readonly campaignUnavailable: ReadonlySignal<boolean>;
  /** Resolves once the lists and open books have every change known so far, or have failed to load. Never rejects. */
  ready(): Promise<void>;
  /** Refetches the lists and open books, for a change made elsewhere whose event may not have arrived. Never rejects. */
  refresh(): Promise<void>;
  /** Binds the open chat to a campaign, or unbinds it. */
  bind(campaign: Campaign | undefined): Promise<void>;
  /** Binds a campaign that must first be fetched or made. Rejects, binding nothing, if another chat opens meanwhile. */
  bindWhenResolved(resolve: () => Promise<Campaign>): Promise<void>;
  /** Any book with its entries, by its id, fetched once and then kept current. Unchanged entries keep their identity. */
  open(id: string): Promise<ReadonlySignal<Book>>;
  /** SillyTavern's own books. Their code loads on the first call. */
  native(): Promise<NativeLibrary>;
  undoHistory(uuid: string): UndoHistory;
}

export function openLibrary(backend: Backend, lifetime: AbortSignal): Library {
  const { queries, status, hasLibrary, catchUp } = backend;
  const fetched = queries.watch(listsQuery, lifetime);
  const lists = computed(() => (status.value !== 'missing' && fetched.data.value) || EMPTY_LISTS);
  const books = computed(() => lists.value.books);
  const worlds = computed(() => lists.value.worlds);
  const campaigns = computed(() => lists.value.campaigns);

  const openBooks = watchOpenBooks(queries, fetched, lifetime);
  const loadError = computed(() => {
    const error = fetched.error.value ?? openBooks.error.value;
    return error && errorMessage(error);
  });

  const binding = watchChatBinding(campaigns, lifetime);
  const stop = fetched.data.subscribe((data) => data && binding.setDefaults(data.defaultCampaigns));
  lifetime.addEventListener('abort', stop);

  const loadedNative = signal<NativeLibrary | undefined>(undefined);
  const native = once(async () => {
    loadedNative.value = await (await import('./native/native-library')).openNativeLibrary(backend, lifetime);
    return loadedNative.value;
  });

  return {
    books,
    nativeBooks: computed(() => loadedNative.value?.books.value ?? []),
    worlds,
    campaigns,
    defaultCampaigns: computed(() => lists.value.defaultCampaigns),
    isLoaded: computed(() => lists.value !== EMPTY_LISTS),
    loadError,
    campaign: binding.campaign,
    activeBooks: activeBooks({ books, worlds, campaign: binding.campaign }),
    campaignUnavailable: computed(
      () => binding.isUnresolved.value && (loadError.value !== undefined || !hasLibrary.value),
    ),
    async ready() {
      await fetched.settled();
      await queries.refetched(keys.books());
    },
    refresh: () => catchUp().then(() => queries.invalidate(LIBRARY)),
    bind: binding.bind,
    bindWhenResolved: binding.bindWhenResolved,
    open(id) {
      const name = nativeNameOf(id);
      return name === undefined ? openBooks.open(id) : native().then((files) => files.book(name).open());
    },
    native,
    undoHistory: memoize((_uuid: string) => new UndoHistory()),
  };
}

function activeBooks({ books, worlds, campaign }: Pick<Library, 'books' | 'worlds' | 'campaign'>) {
  let active: readonly BookSummary[] = [];
  return computed(() => {
    const world = worlds.value.find(({ id }) => id === campaign.value?.worldId);
    const uuids = world && campaign.value ? activeBookIds(world, campaign.value) : [];
    const assigned = uuids.flatMap((uuid) => books.value.find((book) => book.uuid === uuid) ?? []);
    const replaced = assigned.flatMap(({ replaces = [] }) => replaces);
    const next = assigned.filter(({ link }) => link === null || !replaced.includes(link));
    // The array keeps its identity when some other book changes, so that subscribers are not notified.
    active = reuseUnchanged(active, next, ({ uuid }) => uuid);
    return active;
  });
}
