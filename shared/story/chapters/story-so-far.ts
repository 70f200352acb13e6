import { sortBy, sumBy } from 'lodash-es';
import { estimateTokensHigh, truncateToTokens } from '../model/token-limits';
import { quoteRecap, STORY_SO_FAR_HEADING } from '../scenes/running-recap';
import type { StoryPart } from './outline';

const RELEVANT_HEADING = 'Earlier in the story:';
/** A recap that is cut shorter than this says nothing. */
const MIN_TOKENS_EACH = 30;
/** A word in common that no other recap has scores about 1, and a little less in a long recap. */
const MIN_SCORE = 0.8;
const MIN_SHARE_OF_BEST_SCORE = 0.5;

export interface ToldPart {
  readonly part: StoryPart;
  readonly line: string;
  readonly shortened: boolean;
}

/** Recaps under a heading, in story order. */
export interface RecapText {
  readonly text: string;
  readonly told: readonly ToldPart[];
}

const costOf = (part: StoryPart) => estimateTokensHigh(quoteRecap(part)) + 1;

function tell(part: StoryPart, tokens = Infinity): ToldPart {
  const whole = quoteRecap(part);
  const shortened = costOf(part) > tokens;
  return { part, shortened, line: shortened ? `${truncateToTokens(whole, tokens - 3).trimEnd()} …` : whole };
}

function underHeading(heading: string, parts: readonly ToldPart[]): RecapText | undefined {
  const told = sortBy(parts, ({ part }) => part.start);
  return told.length === 0 ? undefined : { told, text: [heading, ...told.map(({ line }) => line)].join('\n') };
}

/**
 * The whole story within a budget. It does not depend on the turn, so a provider can cache it. With room to spare, the
 * latest chapters give way to what is inside them; with too little, recaps are shortened.
 */
export function storySoFar(outline: readonly StoryPart[], tokens: number): RecapText | undefined {
  const budget = tokens - estimateTokensHigh(STORY_SO_FAR_HEADING);
  const told = sumBy(outline, costOf) > budget ? shortenedToFit(outline, budget) : inDetail(outline, budget);
  return underHeading(STORY_SO_FAR_HEADING, told);
}

function inDetail(parts: readonly StoryPart[], budget: number): ToldPart[] {
  const latest = parts.findLast(({ inside }) => inside.length > 1);
  const opened = parts.flatMap((part) => (part === latest ? part.inside : [part]));
  return latest && sumBy(opened, costOf) <= budget ? inDetail(opened, budget) : parts.map((part) => tell(part));
}

/** The latest part may take half the budget, and the others share the rest. If they are too many, the oldest scenes go. */
function shortenedToFit(outline: readonly StoryPart[], budget: number): ToldPart[] {
  const [latest, ...earlier] = outline.toReversed();
  if (!latest || budget < MIN_TOKENS_EACH) return [];
  const forLatest = Math.min(costOf(latest), Math.max(Math.ceil(budget / 2), budget - sumBy(earlier, costOf)));
  let left = budget - forLatest;
  const kept = sortBy(earlier, ({ kind }) => kind === 'scene').slice(0, Math.floor(left / MIN_TOKENS_EACH));
  // The shortest go first, so that what they leave of their share goes to the longer ones.
  const told = sortBy(kept, costOf).map((part, at) => {
    const one = tell(part, Math.floor(left / (kept.length - at)));
    left -= estimateTokensHigh(one.line) + 1;
    return one;
  });
  return [...told, tell(latest, forLatest + left)];
}

/** The recaps that score best and fit the budget. Only the best one is ever shortened. */
export function relevantRecaps(scores: ReadonlyMap<StoryPart, number>, tokens: number): RecapText | undefined {
  const ranked = sortBy([...scores], ([, score]) => -score);
  const threshold = Math.max(MIN_SCORE, (ranked[0]?.[1] ?? 0) * MIN_SHARE_OF_BEST_SCORE);
  const told: ToldPart[] = [];
  let left = tokens - estimateTokensHigh(RELEVANT_HEADING);
  for (const [part, score] of ranked) {
    if (score < threshold || left < MIN_TOKENS_EACH) break;
    const overlaps = told.some((other) => part.start <= other.part.end && other.part.start <= part.end);
    if (overlaps || (told.length > 0 && costOf(part) > left)) continue;
    told.push(tell(part, left));
    left -= costOf(part);
  }
  return underHeading(RELEVANT_HEADING, told);
}
