import { once } from 'lodash-es';
import type { ActiveBook, ScanInput } from '../../../shared/engine/scan-input';
import { isReply } from '../../../shared/lore/message';
import { historyOf } from '../../../shared/record/chat-history';
import { timersOf } from '../../../shared/record/chat-timers';
import { greetingIndex, personaName, speaker } from '../../host/chat/characters';
import { chatMessages } from '../../host/chat/chat';
import type { LoadedBooks, LoadedEntries } from '../../host/lore/native-books';
import { type ChatLines, cardReader, scannedInjects } from '../../host/lore/scan-text';
import { worldInfoSettings } from '../../host/lore/world-info-settings';
import { chatFitsPrompt } from '../../host/prompt/chat-fits-prompt';
import type { Library } from '../../library/library';
import { CampaignBooks } from '../books/campaign-books';
import { NativeBooks } from '../books/native-books';
import type { Generation } from '../generation-api';
import { Contributors } from '../plan/contributors';
import { fragmentProgress } from '../plan/fragment-progress';
import { forgivingFor } from '../plan/key-matching';
import { applyTimerCommands, timerCommandsFor } from '../timers/timer-commands';

/** A dry run at the end of the open chat, for looking at its books outside a real generation. */
export function nextGeneration(): Generation {
  return { trigger: 'normal', dryRun: true, speaker: speaker(), messages: chatMessages() };
}

/** Builds a scan's input from the chat, the settings and the campaign, for real generations and previews alike. */
export class ScanInputBuilder {
  readonly library: Library;
  readonly contributors = new Contributors();
  readonly campaignBooks: CampaignBooks;

  constructor(library: Library, signal: AbortSignal) {
    this.library = library;
    this.campaignBooks = new CampaignBooks(library, new NativeBooks(), signal);
  }

  get hasCampaign(): boolean {
    return this.library.campaign.peek() !== undefined;
  }

  /** Resolves once the open chat's campaign, if it has one, is loaded and indexed, or has failed to be. */
  async ready(): Promise<void> {
    await this.library.ready();
    if (this.hasCampaign) await Promise.all([this.campaignBooks.ready(), this.contributors.ready()]);
  }

  /** All the books of a generation, with the overrides that apply at that point of the story. */
  async booksFor(generation: Generation, { books, withCampaign }: LoadedBooks): Promise<ActiveBook[]> {
    if (withCampaign) return this.campaignBooks.asLoaded(books);
    return this.campaignBooks.withNativeBooks(books, this.#overrides(generation));
  }

  /** Puts the campaign's entries among those that SillyTavern has loaded. Returns false if there are no books to add. */
  async addCampaign(generation: Generation, loaded: LoadedEntries, scanner: 'ours' | 'host'): Promise<boolean> {
    if (this.library.activeBooks.peek().length === 0) return false;
    const { adaptToHostScan, addToLoaded } = await import('../books/host-entries');
    const content = await this.campaignBooks.contentFor(loaded, this.#overrides(generation));
    const start = addToLoaded(loaded, content);
    if (scanner === 'host') adaptToHostScan(loaded, start, content, worldInfoSettings());
    return true;
  }

  #overrides(generation: Generation) {
    return this.hasCampaign ? this.contributors.overrides(generation) : new Map<string, never>();
  }

  async inputFor(
    generation: Generation,
    given: { books: readonly ActiveBook[]; lines: ChatLines; budget: number },
  ): Promise<ScanInput> {
    const { messages, trigger } = generation;
    const readCard = cardReader();
    const earlier = trigger === 'continue' ? -1 : undefined;
    return {
      books: given.books,
      budget: given.budget,
      trigger,
      chat: { ...given.lines, countReplies: once(() => messages.slice(0, earlier).filter(isReply).length) },
      chatFitsPrompt: once(() => chatFitsPrompt(messages)),
      readSource: (source) => {
        if (source === 'world_state') return this.library.campaign.peek()?.worldState ?? '';
        if (source === 'scene') return this.hasCampaign ? this.contributors.scene(generation) : '';
        return readCard(source);
      },
      injects: await scannedInjects(),
      // A group's dry run gets its speaker only after the generation has been planned.
      speaker: speaker(),
      settings: worldInfoSettings(),
      timers: applyTimerCommands(timerCommandsFor(messages), timersOf(messages, trigger), messages),
      history: historyOf(messages, trigger),
      greeting: greetingIndex(messages),
      personaName: personaName(),
      externalActivations: [],
      fragmentProgress: fragmentProgress.peek(),
      forgiving: forgivingFor(messages),
    };
  }
}
