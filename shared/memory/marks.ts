import type { IndexedPassage, PassageRef, StoryIndex } from './story-index';

/** `none` lifts a mark that an earlier chat made. */
export type Mark = 'pinned' | 'forgotten' | 'none';

export interface StoredMark {
  readonly ref: PassageRef;
  readonly mark: Mark;
}

export const isPassageRef = (ref: unknown): ref is PassageRef =>
  Array.isArray(ref) && ref.length === 3 && ref.every(Number.isInteger);

export function readMarks(stored: unknown): StoredMark[] {
  if (!Array.isArray(stored)) return [];
  return stored.filter((one) => isPassageRef(one?.ref) && ['pinned', 'forgotten', 'none'].includes(one.mark));
}

/** The marks of the passages that are in the story now. Of two for one passage, the later counts. */
export function markedPassages(index: StoryIndex, marks: readonly StoredMark[]): Map<IndexedPassage, Mark> {
  const found = index.find(marks.map(({ ref }) => ref));
  return new Map(marks.flatMap(({ mark }, at) => (found[at] ? [[found[at], mark]] : [])));
}
