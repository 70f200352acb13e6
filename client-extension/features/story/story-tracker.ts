import { computed, signal } from '@preact/signals';
import { type ChatState, storyRoutes } from '../../../shared/contract/story-routes';
import { errorMessage } from '../../../shared/errors/error-message';
import { anchorsIn, dropInheritedStamp } from '../../../shared/story/anchors';
import { isInStory } from '../../../shared/story/overlay';
import type { App } from '../../app';
import { chatMessages, openChatId } from '../../host/chat/chat';
import { onChatOpened, onMessagesDeleted, onSwiped } from '../../host/chat/chat-events';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { coalesce } from '../../library/coalesce';
import { ActiveEntries } from './active-entries';
import { identifyChat } from './chat/chat-identity';
import { type CampaignChat, ChatReports, REQUEST_TIMEOUT_MS } from './chat/chat-reports';
import { OpenStory } from './open-story';

/** Follows the open chat as it is played, and keeps its story loaded. */
export class StoryTracker {
  readonly app: App;
  /** `undefined` while the chat has no campaign, and until its story has loaded. */
  readonly open = signal<OpenStory | undefined>(undefined);
  readonly loadError = signal<string | undefined>(undefined);
  #campaignChat: CampaignChat | undefined;
  readonly #loading = coalesce(() => this.#load());
  readonly #reports: ChatReports;
  readonly #books: ActiveEntries;

  constructor(app: App, lifetime: AbortSignal) {
    this.app = app;
    const { backend, library, generation } = app;
    this.#reports = new ChatReports(backend);
    this.#books = new ActiveEntries(library, lifetime);
    onChatOpened(() => this.#sit(), lifetime);
    const campaignId = computed(() => library.campaign.value?.id);
    const bookIds = computed(() => library.activeBooks.value.map(({ uuid, link }) => `${uuid} ${link}`).join());
    lifetime.addEventListener(
      'abort',
      campaignId.subscribe(() => this.#sit()),
    );
    lifetime.addEventListener(
      'abort',
      bookIds.subscribe(() => void this.refresh()),
    );

    const isOurs = (id: number) => id === this.#campaignChat?.campaign.id;
    backend.on('story.changed', (changed) => isOurs(changed.campaignId) && this.refresh(), lifetime);
    backend.on('library.restored', () => this.#sit(), lifetime);
    backend.onCatchUp(() => this.refresh(), lifetime);

    generation.onRecord(() => this.syncChat(), lifetime);
    onMessagesDeleted(() => this.syncChat(), lifetime);
    onSwiped((messageId) => {
      const message = chatMessages()[messageId];
      if (message) dropInheritedStamp(message);
      this.syncChat();
    }, lifetime);
  }

  refresh(): Promise<void> {
    return this.#loading.run();
  }

  /** Resolves once every change heard of so far is loaded, or has failed to. Never rejects. */
  async ready(): Promise<void> {
    await this.app.library.ready();
    await (this.loadError.peek() === undefined ? this.#loading.settled() : this.refresh());
  }

  /** The open story for something that the user asked for, or an error that says why there is none. */
  async require(): Promise<OpenStory> {
    await this.ready();
    this.syncChat();
    const open = this.open.peek();
    if (open) return open;
    throw new Error(
      this.loadError.peek() ??
        this.app.library.loadError.peek() ??
        t`This chat has no campaign. Choose one with /rf-campaign.`,
    );
  }

  /** Looks at the chat again. If its anchors have changed, or `always`, it becomes the campaign's chat played last. */
  syncChat({ always = false } = {}): void {
    const campaignChat = this.#campaignChat;
    if (!campaignChat || campaignChat.state.name !== openChatId()) return;
    const anchors = anchorsIn(chatMessages());
    const open = this.open.peek();
    if (open) open.anchors.value = anchors;
    const state = chatState(anchors);
    if (!always && state.anchors.join() === campaignChat.state.anchors.join()) return;
    campaignChat.state = state;
    this.#reports.markPlayed(campaignChat);
  }

  #sit(): void {
    const campaign = this.app.library.campaign.peek();
    const next = campaign && { campaign, chat: identifyChat(), state: chatState(anchorsIn(chatMessages())) };
    if (next?.campaign.id !== this.#campaignChat?.campaign.id || next?.chat.id !== this.#campaignChat?.chat.id) {
      this.open.value = undefined;
      this.loadError.value = undefined;
      this.#campaignChat = next;
    } else if (next && this.#campaignChat) {
      this.#campaignChat.state = next.state;
      this.syncChat();
    }
    if (this.#campaignChat) this.#campaignChat.stateAtOpen = this.#campaignChat.state;
    void this.refresh();
  }

  async #load(): Promise<void> {
    // A new chat continues from the end of the last one, which the plugin must have heard first.
    await this.#reports.flush();
    const campaignChat = this.#campaignChat;
    if (!campaignChat) return;
    const { backend } = this.app;
    const options = { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
    try {
      const [{ isNew, ...lineage }, story, books] = await Promise.all([
        this.#reports.lineageOf(campaignChat, options),
        backend.call(storyRoutes.getStory, { params: { id: campaignChat.campaign.id } }, options),
        this.#books.openActive(),
      ]);
      if (campaignChat !== this.#campaignChat) return;
      const open =
        this.open.peek() ?? new OpenStory(campaignChat.campaign, campaignChat.chat.id, { story, lineage, books });
      open.loaded.value = { story, lineage, books };
      this.loadError.value = undefined;
      this.open.value = open;
      if (isNew) tellOfInheritance(open);
    } catch (error) {
      if (campaignChat === this.#campaignChat) this.loadError.value = errorMessage(error);
    }
  }
}

function chatState(anchors: ReadonlyMap<string, number>): ChatState {
  return { name: openChatId() ?? '', messageCount: chatMessages().length, anchors: [...anchors.keys()] };
}

/** Someone who meant to start afresh would otherwise wonder why the dead stay dead. */
function tellOfInheritance({ loaded, story, order }: OpenStory): void {
  const { continuesFrom, branchOf } = loaded.value.lineage;
  const changes = story.changes.filter(({ status, source }) => status === 'applied' && source);
  if (!continuesFrom || branchOf || ![...changes, ...story.scenes].some((item) => isInStory(item, order))) return;
  notify(
    'info',
    t`This chat continues the story of "${continuesFrom.name}". To start afresh, see RoleForge's Story tab.`,
  );
}
