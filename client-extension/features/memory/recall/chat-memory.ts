import { memoize } from 'lodash-es';
import { parsePosition } from '../../../../shared/lore/position';
import { BudgetFitter, type Fitted, withoutFew } from '../../../../shared/memory/fit-budget';
import { expectedInHistory, promptHolds } from '../../../../shared/memory/held-by-prompt';
import type { Present } from '../../../../shared/memory/memory-text';
import { witnessedBy } from '../../../../shared/memory/presence';
import { rankPassages } from '../../../../shared/memory/rank-passages';
import { type Choice, candidatesOf, recordMemories } from '../../../../shared/memory/recall';
import type { IndexedPassage, StoryIndex } from '../../../../shared/memory/story-index';
import { presentTopic } from '../../../../shared/memory/topic';
import type { App } from '../../../app';
import type { Generation, PromptAddition, Revision } from '../../../generation/generation-api';
import { withTimeout } from '../../../generation/plan/with-timeout';
import { characterFile } from '../../../host/chat/characters';
import { isGroupChat } from '../../../host/chat/chat';
import { formerAvatars } from '../../../host/chat/group-presence';
import { withVariablesRestored } from '../../../host/chat/macros';
import { type HostRequest, promptLayout, sentPrompt } from '../../../host/lore/prompt-layout';
import { countTokens } from '../../../host/models/tokens';
import { warnOnce } from '../../../host/page/toasts';
import { replaceInRequest } from '../../../host/prompt/replace-in-request';
import { t } from '../../../host/translate';
import { budgetWithin, memoryBudget } from '../budget';
import { HistoryForecast, promptSize } from './history-forecast';
import { SimilarPassages } from './similar-passages';
import { type IndexedStory, StoryReader } from './story-reader';

const POSITION = '@D:2 system';
/** A tokenizer that takes longer than this is done without, and only a share of the budget is filled. */
const SLOW_COUNT = { ms: 500, share: 0.6 };

/** The memories that are chosen before the prompt is built, and so before it is known which messages it holds. */
interface Selection {
  /** Equal for a swipe, unless something that bears on it has changed. */
  readonly key: string;
  readonly index: StoryIndex;
  readonly choice: Choice;
  readonly now: Present;
  readonly fitted: Fitted;
  readonly addition: PromptAddition | undefined;
  /** The candidates that were passed over, because the prompt was expected to hold them. */
  readonly passedOver: ReadonlySet<IndexedPassage>;
  revised?: Fitted & { readonly held: string };
}

/** Recall for one open chat. */
export class ChatMemory {
  readonly story: StoryReader;
  readonly #app: App;
  readonly #closed: AbortSignal;
  readonly #similar: SimilarPassages;
  readonly #fitter = new BudgetFitter();
  readonly #forecast = new HistoryForecast();
  readonly #selections = new WeakMap<Generation, Selection>();
  #lastSelection: Selection | undefined;

  constructor(app: App, chat: string, closed: AbortSignal) {
    this.#app = app;
    this.#closed = closed;
    this.story = new StoryReader(closed);
    this.#similar = new SimilarPassages(chat);
  }

  /** Resolves once the chat, and those that it continues from, are indexed. Embedding goes on after that. */
  async prepare(): Promise<void> {
    await this.#app.generation.ready();
    await this.story.read(({ index }) => void this.#similar.sync(index.passages, this.#closed));
  }

  async recall(generation: Generation, late: AbortSignal): Promise<PromptAddition[]> {
    if (!generation.dryRun) {
      const warn = () =>
        warnOnce('memory late', t`The message went out without memories, which were not ready in time.`);
      late.addEventListener('abort', warn);
    }
    const selection = await this.story.read((story) => this.#select(story, generation), generation.messages);
    if (!late.aborted) this.#selections.set(generation, selection);
    return selection.addition ? [selection.addition] : [];
  }

  /** Corrects a selection by the prompt that was built: out goes what it holds, and in comes what it turned out to lack. */
  async revise(generation: Generation, request: HostRequest): Promise<Revision | undefined> {
    const selection = this.#selections.get(generation);
    if (!selection) return undefined;
    const { choice, now, fitted, addition, passedOver } = selection;
    const placed = asPlaced(fitted.text, generation);
    const { text } = sentPrompt(request, []);
    const prompt = text.replace(placed, '');
    setTimeout(() => this.#afterSending(generation, prompt).catch(console.warn));
    if (!addition || prompt === text) return undefined;

    const isHeld = memoize((passage: IndexedPassage) => promptHolds(prompt, passage));
    const hasGap = ![...passedOver].every(isHeld);
    if (!hasGap && !fitted.passages.some(isHeld)) return undefined;
    const held = [...fitted.passages, ...passedOver].map(isHeld).join();
    // SillyTavern has made room for the selection, and for no more.
    const refit = () =>
      (!hasGap && withoutFew(fitted, isHeld, now)) || this.#fit(() => candidatesOf(choice, isHeld), now, fitted.tokens);
    if (selection.revised?.held !== held || selection.revised.passages.some(isHeld))
      selection.revised = { ...(await refit()), held };
    replaceInRequest(request, placed, asPlaced(selection.revised.text, generation));
    return { from: addition, to: additionOf(selection.revised, choice) };
  }

  /** The work that the request need not wait for. */
  #afterSending({ trigger, messages }: Generation, prompt: string): Promise<void> {
    return this.story.read(({ index }) => {
      if (trigger !== 'quiet') this.#forecast.observe(prompt, index.messages, memoryBudget());
      void this.#similar.sync(index.passages, this.#closed);
    }, messages);
  }

  async #select(story: IndexedStory, generation: Generation): Promise<Selection> {
    const { index } = story;
    const topic = presentTopic(generation.messages);
    const similar = generation.dryRun ? undefined : await this.#similar.find(topic.text);
    const now = { order: index.messages.length - 1, day: index.messages.at(-1)?.day };
    const size = promptSize();
    const budget = budgetWithin(size);
    const marks = [...story.marks].map(([{ id }, mark]) => [id, mark]);
    const key = JSON.stringify([index.fingerprint, size, budget, generation.speaker.file, marks, [...(similar ?? [])]]);
    if (this.#lastSelection?.key === key && this.#lastSelection.index === index) return this.#lastSelection;

    const choice: Choice = {
      ranking: rankPassages(index, topic, similar),
      pinned: [...story.marks].flatMap(([passage, mark]) => (mark === 'pinned' ? passage : [])),
      mayRecall: recallableBy(generation, story),
    };
    const isExpected = expectedInHistory(this.#forecast.length, index.messages);
    const passedOver = new Set<IndexedPassage>();
    const isHeld = (passage: IndexedPassage) =>
      topic.messages.includes(passage.message.source) || (isExpected(passage) && Boolean(passedOver.add(passage)));
    const candidates = () => candidatesOf(choice, isHeld);
    const fitted = await (generation.dryRun
      ? this.#fitter.fit(candidates, now, budget)
      : this.#fit(candidates, now, budget));
    const selection = { key, index, choice, now, fitted, passedOver, addition: additionOf(fitted, choice) };
    if (!generation.dryRun && generation.trigger !== 'quiet') this.#lastSelection = selection;
    return selection;
  }

  async #fit(candidates: () => Iterable<IndexedPassage>, now: Present, budget: number): Promise<Fitted> {
    const counted = await withTimeout(SLOW_COUNT.ms, () => this.#fitter.fit(candidates, now, budget, countTokens));
    return counted ?? this.#fitter.fit(candidates, now, budget * SLOW_COUNT.share);
  }
}

function recallableBy(
  { speaker: { file, name = '' } }: Generation,
  { index, marks }: IndexedStory,
): Choice['mayRecall'] {
  const isRemembered = (passage: IndexedPassage) => marks.get(passage) !== 'forgotten';
  if (!isGroupChat() || file === undefined) return isRemembered;
  const former = Object.entries(formerAvatars().peek()).find(([avatar]) => characterFile(avatar) === file)?.[1] ?? [];
  const wasThere = witnessedBy({ name, avatars: [`${file}.png`, ...former] }, index.messages);
  return (passage) => isRemembered(passage) && wasThere(passage.message);
}

/** The text after the user's regex scripts for World Info, which SillyTavern runs on it. */
function asPlaced(text: string, { trigger }: Generation): string {
  const position = parsePosition(POSITION);
  return text && position
    ? withVariablesRestored(() => promptLayout(trigger, 'built').afterRegex(text, position))
    : text;
}

function additionOf({ passages, text, tokens }: Fitted, choice: Choice): PromptAddition | undefined {
  if (passages.length === 0) return undefined;
  const label = passages.length === 1 ? t`1 memory` : t`${passages.length} memories`;
  return {
    kind: 'memory',
    label,
    text,
    tokens,
    position: POSITION,
    detail: { memories: recordMemories(passages, choice) },
  };
}
