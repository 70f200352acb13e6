import { computed, signal } from '@preact/signals';
import { type ChatState, storyRoutes } from '../../../shared/contract/story-routes';
import { errorMessage } from '../../../shared/errors/error-message';
import { anchorsIn, dropInheritedStamp } from '../../../shared/story/anchors';
import { holds } from '../../../shared/story/overlay';
import type { App } from '../../app';
import { chatMessages, openChatId } from '../../host/chat/chat';
import { onChatOpened, onMessagesDeleted, onSwiped } from '../../host/chat/chat-events';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { coalesce } from '../../library/coalesce';
import { ActiveEntries } from './active-entries';
import { identifyChat } from './chat-identity';
import { ANSWER_WITHIN_MS, ChatReports, type Sitting } from './chat-reports';
import { OpenStory } from './open-story';

/** Follows the open chat as it is played, and keeps its story loaded. */
export class Chronicle {
  readonly app: App;
  /** `undefined` while the chat has no campaign, and until its story has loaded. */
  readonly open = signal<OpenStory | undefined>(undefined);
  readonly loadError = signal<string | undefined>(undefined);
  #sitting: Sitting | undefined;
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

    const isOurs = (id: number) => id === this.#sitting?.campaign.id;
    backend.on('story.changed', (changed) => isOurs(changed.campaignId) && this.refresh(), lifetime);
    backend.on('library.restored', () => this.#sit(), lifetime);
    backend.onCatchUp(() => this.refresh(), lifetime);

    generation.onRecord(() => this.notePlay(), lifetime);
    onMessagesDeleted(() => this.notePlay(), lifetime);
    onSwiped((messageId) => {
      const message = chatMessages()[messageId];
      if (message) dropInheritedStamp(message);
      this.notePlay();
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
    this.notePlay();
    const open = this.open.peek();
    if (open) return open;
    throw new Error(
      this.loadError.peek() ??
        this.app.library.loadError.peek() ??
        t`This chat has no campaign. Choose one with /rf-campaign.`,
    );
  }

  /** Looks at the chat again. If its anchors have changed, or `always`, it becomes the campaign's chat played last. */
  notePlay({ always = false } = {}): void {
    const sitting = this.#sitting;
    if (!sitting || sitting.state.name !== openChatId()) return;
    const anchors = anchorsIn(chatMessages());
    const open = this.open.peek();
    if (open) open.anchors.value = anchors;
    const state = chatState(anchors);
    if (!always && state.anchors.join() === sitting.state.anchors.join()) return;
    sitting.state = state;
    this.#reports.played(sitting);
  }

  #sit(): void {
    const campaign = this.app.library.campaign.peek();
    const next = campaign && { campaign, chat: identifyChat(), state: chatState(anchorsIn(chatMessages())) };
    if (next?.campaign.id !== this.#sitting?.campaign.id || next?.chat.id !== this.#sitting?.chat.id) {
      this.open.value = undefined;
      this.loadError.value = undefined;
      this.#sitting = next;
    } else if (next && this.#sitting) {
      this.#sitting.state = next.state;
      this.notePlay();
    }
    if (this.#sitting) this.#sitting.opening = this.#sitting.state;
    void this.refresh();
  }

  async #load(): Promise<void> {
    // A new chat continues from the end of the last one, which the plugin must have heard first.
    await this.#reports.flush();
    const sitting = this.#sitting;
    if (!sitting) return;
    const { backend } = this.app;
    const options = { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) };
    try {
      const [{ isNew, ...lineage }, story, books] = await Promise.all([
        this.#reports.lineageOf(sitting, options),
        backend.call(storyRoutes.getStory, { params: { id: sitting.campaign.id } }, options),
        this.#books.openActive(),
      ]);
      if (sitting !== this.#sitting) return;
      const open = this.open.peek() ?? new OpenStory(sitting.campaign, sitting.chat.id, { story, lineage, books });
      open.loaded.value = { story, lineage, books };
      this.loadError.value = undefined;
      this.open.value = open;
      if (isNew) tellOfInheritance(open);
    } catch (error) {
      if (sitting === this.#sitting) this.loadError.value = errorMessage(error);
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
  if (!continuesFrom || branchOf || ![...changes, ...story.scenes].some((item) => holds(item, order))) return;
  notify(
    'info',
    t`This chat continues the story of "${continuesFrom.name}". To start afresh, see RoleForge's Story tab.`,
  );
}
