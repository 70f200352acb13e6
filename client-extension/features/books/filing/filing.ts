import { type Filing, folderNames, folderPath, isInFolder } from '../../../../shared/lore/filing';

/** An entry or a book. A book with no folder or tags lacks those fields. */
export type Filed = Partial<Filing>;

export interface FilingFilter {
  /** A folder's path, which includes the folders inside it. `''` is for what is in no folder. */
  readonly folder?: string;
  /** All of them must be present. */
  readonly tags?: readonly string[];
}

export interface Counted {
  readonly name: string;
  readonly count: number;
}

const collator = new Intl.Collator(undefined, { numeric: true });

function counted(names: readonly string[]): Counted[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Array.from(counts, ([name, count]) => ({ name, count })).sort((a, b) => collator.compare(a.name, b.name));
}

export function matchesFiling({ folder = '', tags = [] }: Filed, filter: FilingFilter): boolean {
  const inFolder =
    filter.folder === undefined ||
    (filter.folder === '' ? folderPath(folder) === '' : isInFolder(folder, filter.folder));
  return inFolder && (filter.tags ?? []).every((tag) => tags.includes(tag));
}

/** The folders directly inside `parent`, or at the top if it is empty, each with all that it holds. */
export function foldersIn(items: readonly Filed[], parent: string): Counted[] {
  const depth = folderNames(parent).length;
  const inside = items.filter(({ folder }) => folder && (parent === '' || isInFolder(folder, parent)));
  return counted(inside.flatMap(({ folder = '' }) => folderNames(folder)[depth] ?? []));
}

export const tagsIn = (items: readonly Filed[]): Counted[] => counted(items.flatMap(({ tags = [] }) => tags));

/** The path of every folder that holds something directly. */
export function folderPathsIn(items: readonly Filed[]): string[] {
  return counted(items.flatMap(({ folder }) => (folder && folderPath(folder)) || [])).map(({ name }) => name);
}

/** Where `folder` is once the folder at `from`, which is it or holds it, has become `to`. */
export function renamedFolder(folder: string, from: string, to: string): string {
  return folderPath(to + folderPath(folder).slice(from.length));
}
