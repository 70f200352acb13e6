/**
 * Scores of all a story's passages, in story order. These run on every send over tens of thousands of passages, which is
 * why they are plain loops over typed arrays.
 */
import type { Message } from '../lore/message';
import type { IndexedPassage, StoryIndex } from './story-index';
import { indexTerms } from './terms';
import type { WeightedTerms } from './text-index';

type Scorer = (query: WeightedTerms, by?: 'scores' | 'coverage') => Float32Array;

/** The messages that a query was made from match it best of all, so they get no score. */
export function storyScorer({ texts, passages, messages }: StoryIndex, queried: readonly Message[]): Scorer {
  const own = queried.flatMap((source) => messages.findLast((one) => one.source === source)?.passages ?? []);
  const ids = new Int32Array(passages.length);
  for (let at = 0; at < ids.length; at++) ids[at] = (passages[at] as IndexedPassage).id;
  return (query, by = 'scores') => {
    const byId = texts[by](query);
    for (const { id } of own) byId[id] = 0;
    const scores = new Float32Array(ids.length);
    for (let at = 0; at < ids.length; at++) scores[at] = byId[ids[at] as number] as number;
    return scores;
  };
}

const FEEDBACK = { passages: 2, weight: 0.075 };

/** Scores a query together with the words of its best passages, which finds the same subject told in other words. */
export function withFeedback(
  query: WeightedTerms,
  scoresOf: Scorer,
  passages: readonly IndexedPassage[],
): Float32Array {
  const scores = scoresOf(query);
  const related = new Map<string, number>();
  const best: number[] = [];
  while (best.length < Math.min(FEEDBACK.passages, scores.length)) {
    let top = best.includes(0) ? 1 : 0;
    for (let at = 0; at < scores.length; at++) {
      if ((scores[at] as number) > (scores[top] as number) && !best.includes(at)) top = at;
    }
    best.push(top);
    for (const term of new Set(indexTerms(passages[top]?.text ?? ''))) {
      if (!query.has(term)) related.set(term, (related.get(term) ?? 0) + FEEDBACK.weight * (scores[top] as number));
    }
  }
  const added = scoresOf(related);
  for (let at = 0; at < scores.length; at++) added[at] = (added[at] as number) + (scores[at] as number);
  return added;
}

const SHARE_OF = { previous: 0.35, previousQuestion: 0.65, beforePrevious: 0.3, next: 0.1, scene: 0.8 };
/** How much of a score is left one passage further on, within the same day. */
const SCENE_DECAY = 0.8;

/** Gives each passage a share of the scores around it: an answer seldom repeats the words of its question. */
export function withNeighbours(scores: Float32Array, passages: readonly IndexedPassage[]): Float32Array {
  const { length } = scores;
  const decay = new Float32Array(length + 1);
  const result = new Float32Array(length);
  const scene = new Float32Array(length);
  let [previous, beforePrevious, carried, asked] = [0, 0, 0, false];
  let day: string | undefined;
  for (let at = 0; at < length; at++) {
    const { message, asks } = passages[at] as IndexedPassage;
    const own = scores[at] as number;
    decay[at] = message.day === day ? SCENE_DECAY : 0;
    carried = Math.max(own, carried * (decay[at] as number));
    scene[at] = carried;
    const shareOfPrevious = asked ? SHARE_OF.previousQuestion : SHARE_OF.previous;
    result[at] = own + previous * shareOfPrevious + beforePrevious * SHARE_OF.beforePrevious;
    beforePrevious = previous;
    previous = own;
    asked = asks;
    day = message.day;
  }
  let next = 0;
  for (let at = length - 1; at >= 0; at--) {
    carried = Math.max(scene[at] as number, carried * (decay[at + 1] as number));
    result[at] = (result[at] as number) + next * SHARE_OF.next + carried * SHARE_OF.scene;
    next = scores[at] as number;
  }
  return result;
}

/** Scores within this ratio of each other are sorted together. */
const TIER_RATIO = 0.6;

/** Lists the places of the positive scores, best first. It sorts a tier at a time, as a budget takes only the first few. */
export function bestFirst(scores: Float32Array): () => Iterable<number> {
  const sorted: number[] = [];
  let ceiling = Number.POSITIVE_INFINITY;
  function sortNextTier(): boolean {
    let best = 0;
    for (let at = 0; at < scores.length; at++) {
      if ((scores[at] as number) < ceiling) best = Math.max(best, scores[at] as number);
    }
    if (best === 0) return false;
    const floor = best * TIER_RATIO;
    const tier: number[] = [];
    for (let at = scores.length - 1; at >= 0; at--) {
      if ((scores[at] as number) >= floor && (scores[at] as number) < ceiling) tier.push(at);
    }
    for (const at of tier.sort((one, other) => (scores[other] as number) - (scores[one] as number))) sorted.push(at);
    ceiling = floor;
    return true;
  }
  return function* () {
    for (let rank = 0; rank < sorted.length || sortNextTier(); rank++) yield sorted[rank] as number;
  };
}
