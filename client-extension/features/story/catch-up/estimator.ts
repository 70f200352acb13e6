import { memoize, range, sortBy } from 'lodash-es';
import { timeSlices } from '../../../../shared/engine/time-slices';
import { type Cost, costOf, NO_COST, totalCost, USUAL_RECAP } from '../../../../shared/story/catch-up/estimate';
import type { SourceMessage } from '../../../../shared/story/change';
import { outlineOf } from '../../../../shared/story/chapters/outline';
import { chaptersDue } from '../../../../shared/story/chapters/roll-up';
import type { ModelJobContext } from '../../../../shared/story/model/job-context';
import { quoteMessage } from '../../../../shared/story/model/prompts';
import { estimateTokensHigh } from '../../../../shared/story/model/token-limits';
import { findProposals, loreBudgetOf } from '../../../../shared/story/proposals/find-proposals';
import { unreadIds } from '../../../../shared/story/proposals/read-marks';
import { writeChapter, writeRecap } from '../../../../shared/story/scenes/recap';
import { chatMessages } from '../../../host/chat/chat';
import { countTokens } from '../../../host/models/tokens';
import { nativeBooksOfChat } from '../../../library/campaign-from-chat';
import { linkedEntries } from '../../../library/linked-book';
import { readMarksOf } from '../changes/find-changes';
import { jobContext } from '../model-jobs';
import type { OpenStory } from '../open-story';
import { type NamedLore, namedLoreOf, sceneMaterial } from '../scenes/recaps';
import type { StoryTracker } from '../story-tracker';
import type { CatchUpTasks } from './job';
import { needsRecap, type PlannedScene } from './plan';
import { hasStory } from './steps';

/** What a catch-up will ask of the model, if every answer can be used. */
export interface Estimate {
  readonly calls: { readonly recaps: number; readonly chapters: number; readonly searches: number };
  /** The tokens of its prompts: with the lore as it is, and if the lore that it finds fills every search's share. */
  readonly tokens: { readonly least: number; readonly most: number };
}

export type Estimator = (
  scenes: readonly PlannedScene[],
  tasks: CatchUpTasks,
  signal?: AbortSignal,
) => Promise<Estimate>;

const SAMPLE = { messages: 40, characters: 1000 };
const NO_SOURCE: SourceMessage = { anchor: '', chatName: '', messageId: 0, speaker: '', excerpt: '' };

/** Rejects if no model is connected, since its context size decides the number of calls. */
export async function openEstimator(tracker: StoryTracker, open: OpenStory | undefined): Promise<Estimator> {
  const lore = open ? namedLoreOf(tracker, open) : await loreOfChat();
  const context = await jobContext(lore, () => Promise.reject(new Error('An estimate asks no model.')));
  const scale = await tokenizerScale();
  const messages = chatMessages();
  const unread = new Set(unreadIds(messages, open ? readMarksOf(open) : []));
  const byRange = ({ first, last }: PlannedScene) => `${first} ${last}`;

  const recapCost = memoize(({ first, last, end }: PlannedScene) => {
    const heading = typeof end === 'object' ? end : { title: '', description: '' };
    const scene = { ...heading, ...sceneMaterial(messages.slice(first, last + 1), lore) };
    return costOf(({ model, prompts }) => writeRecap(scene, model, prompts), context, USUAL_RECAP);
  }, byRange);
  const searchCost = memoize(({ first, last }: PlannedScene) => {
    const read = messages.slice(first, last + 1).filter((_, at) => unread.has(first + at));
    return costOfSearch(read.map(quoteMessage), context);
  }, byRange);

  return async (scenes, tasks, signal) => {
    const pause = timeSlices(signal);
    const sum = async <Item>(items: readonly Item[], cost: (item: Item) => Promise<Cost>) => {
      const costs = [];
      for (const item of items) costs.push(await cost(item).finally(pause));
      return totalCost(costs);
    };
    const toRecap = tasks.recaps ? scenes.filter((scene) => needsRecap(scene) && hasStory(scene)) : [];
    const recaps = await sum(toRecap, recapCost);
    const chapters = await sum(tasks.recaps ? chaptersAfter(open, toRecap) : [], (count) =>
      costOfChapter(count, context),
    );
    const searches = await sum(tasks.changes ? scenes : [], searchCost);
    const { tokens, growth } = totalCost([recaps, chapters, searches]);
    return {
      calls: { recaps: recaps.calls, chapters: chapters.calls, searches: searches.calls },
      tokens: { least: tokens * scale, most: (tokens + growth) * scale },
    };
  };
}

/** The entries that a campaign made from this chat will have. */
async function loreOfChat(): Promise<NamedLore[]> {
  const books = (await nativeBooksOfChat()).map(async ({ book }) =>
    (await linkedEntries(book)).flatMap((entry) => (entry.enabled ? [{ book, world: book, entry }] : [])),
  );
  return (await Promise.all(books)).flat();
}

/** What the user's tokenizer counts for each token of our cautious estimate, on a sample from all over the chat. */
async function tokenizerScale(): Promise<number> {
  const messages = chatMessages();
  const every = Math.ceil(messages.length / SAMPLE.messages);
  const sample = messages
    .flatMap((message, id) => (id % every === 0 ? quoteMessage(message).slice(0, SAMPLE.characters) : []))
    .join('\n\n');
  return sample === '' ? 1 : (await countTokens(sample)) / estimateTokensHigh(sample);
}

async function costOfSearch(texts: readonly string[], context: ModelJobContext): Promise<Cost> {
  if (texts.length === 0) return NO_COST;
  const search = (given: ModelJobContext) =>
    findProposals(
      texts.map((text) => ({ text, source: NO_SOURCE })),
      given,
    );
  const now = await costOf(search, context, '[]');
  const bare = await costOf(search, { ...context, known: [] }, '[]');
  return { ...now, growth: Math.max(0, bare.tokens + bare.calls * loreBudgetOf(context) - now.tokens) };
}

function costOfChapter(parts: number, context: ModelJobContext): Promise<Cost> {
  const recaps = range(parts).map(() => ({ title: '', recap: USUAL_RECAP }));
  return costOf(({ model, prompts }) => writeChapter(recaps, model, prompts), context, USUAL_RECAP);
}

/** The chapters that will be due once these scenes have their recaps. */
function chaptersAfter(open: OpenStory | undefined, recapped: readonly PlannedScene[]): number[] {
  const added = recapped.map(({ last }) => [`end of ${last}`, last] as const);
  const inChat = sortBy([...(open?.anchors.value ?? []), ...added], ([, messageId]) => messageId).map(
    ([anchor]) => anchor,
  );
  const order = new Map([...(open?.loaded.value.lineage.inherited ?? []), ...inChat].map((anchor, at) => [anchor, at]));
  const scenes = added.map(([anchor]) => ({ id: 0, title: '', recap: USUAL_RECAP, source: { anchor } }));
  return chaptersDue(outlineOf([...(open?.story.scenes ?? []), ...scenes], open?.chapters ?? [], order));
}
