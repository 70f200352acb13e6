/** Where an author keeps an entry or a book. It has no effect on the prompt. */
export interface Filing {
  /** A path such as `People/Guards`. Empty for no folder. */
  readonly folder: string;
  readonly tags: readonly string[];
}

/** The names in a folder's path, outermost first. Spaces around a slash and empty names do not count. */
export function folderNames(folder: string): string[] {
  return folder.split('/').flatMap((name) => name.trim() || []);
}

/** One spelling for all the ways to type a folder's path. */
export const folderPath = (folder: string): string => folderNames(folder).join('/');

/** Whether `folder` is the folder at `path`, or lies inside it. */
export function isInFolder(folder: string, path: string): boolean {
  return `${folderPath(folder)}/`.startsWith(`${path}/`);
}
