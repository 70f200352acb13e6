import type { PassageRanking, Reason } from './rank-passages';
import { byStoryOrder, type IndexedPassage, type PassageRef, passageRef } from './story-index';

/** No more comes for the message before the last once it has this many characters, or small talk would fill the budget. */
const ENOUGH_FOR_CONTEXT = 250;

export interface Choice {
  readonly ranking: PassageRanking;
  readonly pinned: readonly IndexedPassage[];
  /** False for a passage that is forgotten, or that the speaker was not there for. */
  mayRecall(passage: IndexedPassage): boolean;
}

/** The passages to offer to the budget, pinned ones first, without those that the prompt holds and without repeats. */
export function* candidatesOf(
  { ranking, pinned, mayRecall }: Choice,
  isHeld: (passage: IndexedPassage) => boolean,
): Iterable<IndexedPassage> {
  const texts = new Set<string>();
  let forContext = 0;
  for (const passages of [pinned, ranking.passages()]) {
    for (const passage of passages) {
      const isForContext = passages !== pinned && ranking.forContext.has(passage);
      if (isForContext && forContext >= ENOUGH_FOR_CONTEXT) continue;
      if (texts.has(passage.text) || !mayRecall(passage) || isHeld(passage)) continue;
      if (isForContext) forContext += passage.text.length;
      texts.add(passage.text);
      yield passage;
    }
  }
}

/** What a record keeps of one memory. */
export type RecordedMemory = Reason & { readonly ref: PassageRef };

export function recordMemories(passages: readonly IndexedPassage[], { ranking, pinned }: Choice): RecordedMemory[] {
  return passages.toSorted(byStoryOrder).map((passage) => ({
    ref: passageRef(passage),
    ...(pinned.includes(passage) ? { why: 'pinned' } : ranking.reasonFor(passage)),
  }));
}
