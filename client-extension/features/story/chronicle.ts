import { computed, signal } from '@preact/signals';
import { Refusal } from '../../../shared/contract/refusal';
import { type ChatState, storyRoutes } from '../../../shared/contract/story-routes';
import type { Campaign } from '../../../shared/lore/world';
import { anchorNews } from '../../../shared/story/anchor-news';
import { anchorsIn, dropInheritedStamp } from '../../../shared/story/anchors';
import { holds } from '../../../shared/story/overlay';
import { errorMessage } from '../../../shared/text/error-message';
import type { App } from '../../app';
import { isNoAnswer } from '../../backend/backend';
import { chatMessages, openChatId } from '../../host/chat';
import { onChatOpened, onMessagesDeleted, onSwiped } from '../../host/chat-events';
import { notify } from '../../host/notices';
import { t } from '../../host/translate';
import { coalesce } from '../../library/coalesce';
import { ActiveEntries } from './active-entries';
import { type ChatIdentity, identifyChat } from './chat-identity';
import { OpenStory } from './open-story';

/** The open chat, while it is bound to a campaign. */
interface Sitting {
  readonly campaign: Campaign;
  readonly chat: ChatIdentity;
  /** How the chat stood when it was last looked at. */
  state: ChatState;
  /** How it stood as it opened, until the plugin has heard of that opening. */
  opening?: ChatState;
  /** The anchors that the plugin last took from this page. */
  told?: readonly string[];
}

const LOAD_TIMEOUT_MS = 30_000;

/** Keeps the open chat's story loaded, and keeps the plugin told of how that chat stands. */
export class Chronicle {
  readonly app: App;
  /** `undefined` while the chat has no campaign, and until its story has loaded. */
  readonly open = signal<OpenStory | undefined>(undefined);
  readonly loadError = signal<string | undefined>(undefined);
  #sitting: Sitting | undefined;
  /** Sittings whose latest state the plugin has not had. One stays here after its chat has closed. */
  readonly #untold = new Set<Sitting>();
  readonly #loading = coalesce(() => this.#load());
  readonly #telling = coalesce(() => this.#tell());
  readonly #books: ActiveEntries;

  constructor(app: App, lifetime: AbortSignal) {
    this.app = app;
    const { backend, library, generation } = app;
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
    this.#untold.add(sitting);
    void this.#telling.run();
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

  async #tell(): Promise<void> {
    for (const sitting of [...this.#untold]) {
      this.#untold.delete(sitting);
      // The next message or reconnect makes up for a call that fails.
      await this.#report(sitting).catch((error) => isNoAnswer(error) && this.#untold.add(sitting));
    }
  }

  /** Sends what has changed since the last report, or the whole state if the plugin cannot build on that one. */
  async #report(sitting: Sitting): Promise<void> {
    const { backend } = this.app;
    const options = { signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) };
    const { params, body } = reportOf(sitting);
    const { name, messageCount, anchors } = body;
    const news = sitting.told && { name, messageCount, ...anchorNews(sitting.told, anchors) };
    const sendWhole = () => backend.call(storyRoutes.playChat, { params, body }, options);
    if (!news) await sendWhole();
    else {
      await backend
        .call(storyRoutes.playChatOn, { params, body: news }, options)
        .catch((error) => (isNoAnswer(error) ? Promise.reject(error) : sendWhole()));
    }
    sitting.told = anchors;
  }

  async #load(): Promise<void> {
    // A new chat continues from the end of the last one, which the plugin must have heard first.
    await this.#telling.run();
    const sitting = this.#sitting;
    if (!sitting) return;
    const { backend } = this.app;
    const options = { signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) };
    try {
      const [{ isNew, ...lineage }, story, books] = await Promise.all([
        this.#lineageOf(sitting, options),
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

  /** A chat's state goes only as it opens or is played: another tab may since have played it further. */
  async #lineageOf(sitting: Sitting, options: { signal: AbortSignal }) {
    const { backend } = this.app;
    const { opening } = sitting;
    const { params, body } = reportOf(sitting);
    if (!opening) {
      try {
        return { ...(await backend.call(storyRoutes.getLineage, { params }, options)), isNew: false };
      } catch (error) {
        if (!(error instanceof Refusal && error.kind === 'not-found')) throw error;
      }
    }
    const entered = await backend.call(storyRoutes.enterChat, { params, body }, options);
    sitting.told = body.anchors;
    if (sitting.opening === opening) sitting.opening = undefined;
    return entered;
  }
}

function reportOf({ campaign, chat, state }: Sitting) {
  return { params: { id: campaign.id, chatId: chat.id }, body: { ...state, branchOf: chat.branchOf } };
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
