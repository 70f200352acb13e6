import fs from 'node:fs/promises';
import path from 'node:path';
import type { CorePorts } from '../../shared/core/ports/ports';

/** Reads the World Info files of the account whose `roleforge/` folder is given. */
export function worldInfoReader(libraryFolder: string): CorePorts['readWorldInfo'] {
  const folder = path.join(libraryFolder, '..', 'worlds');
  return async (name) => {
    // The name is looked up in the listing, so that no name can lead out of the folder.
    const file = (await fs.readdir(folder)).find((listed) => listed === `${name}.json`);
    return file === undefined ? undefined : fs.readFile(path.join(folder, file));
  };
}
