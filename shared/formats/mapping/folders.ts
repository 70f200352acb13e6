import { folderPath } from '../../lore/filing';
import { isObject } from '../../lore/json-object';

export interface ImportedFolder {
  readonly path: string;
  /** Whether the folder, or one that holds it, is switched off. */
  readonly isOff: boolean;
}

/** Also ends the walk through folders that hold each other. */
const MAX_NESTING = 12;
const MAX_NAME_LENGTH = 80;

/** Reads a book's list of `{ id, name, enabled, parentFolderId }`, as its folders by id. */
export function foldersById(list: unknown): ReadonlyMap<unknown, ImportedFolder> {
  const rows = Array.isArray(list) ? list.filter(isObject).filter(({ id }) => id) : [];
  const byId = new Map(rows.map((row) => [row.id, row]));
  return new Map(
    rows.map((row) => {
      const chain = [row];
      let parent = byId.get(row.parentFolderId);
      while (parent && !chain.includes(parent) && chain.length < MAX_NESTING) {
        chain.unshift(parent);
        parent = byId.get(parent.parentFolderId);
      }
      const names = chain.map(({ name }) => (typeof name === 'string' ? name.slice(0, MAX_NAME_LENGTH) : ''));
      return [row.id, { path: folderPath(names.join('/')), isOff: chain.some(({ enabled }) => enabled === false) }];
    }),
  );
}
