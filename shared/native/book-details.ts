import { isEqual, isUndefined, omitBy } from 'lodash-es';
import {
  type ExtensionSettings,
  flatBookExtension,
  readBookExtension,
  toBookExtension,
  withBookExtension,
} from '../lore/book-extension';
import type { Filing } from '../lore/filing';
import { withChanges } from './json-changes';
import type { NativeFile } from './native-file';

/** What can be set on a native book as a whole. Its name is its file's, and its scan settings are the user's. */
export interface NativeBookDetails extends Partial<Filing>, ExtensionSettings {
  readonly description?: string;
  readonly settings?: ExtensionSettings;
}

export const descriptionOf = ({ description }: NativeFile): string =>
  typeof description === 'string' ? description : '';

export function withBookDetails(file: NativeFile, details: NativeBookDetails): NativeFile {
  const stored = readBookExtension(file.extensions);
  const given = omitBy({ ...details.settings, ...details }, isUndefined);
  const wanted = toBookExtension({ ...flatBookExtension(stored), ...given });
  const before = { description: descriptionOf(file), extensions: file.extensions };
  const extensions = isEqual(wanted, stored) ? file.extensions : withBookExtension(file.extensions, wanted);
  return withChanges(file, before, { description: details.description ?? before.description, extensions });
}
