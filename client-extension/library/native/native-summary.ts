import { type BookSummary, DEFAULT_SETTINGS } from '../../../shared/lore/book';
import { readBookExtension } from '../../../shared/lore/book-extension';
import { descriptionOf } from '../../../shared/native/book-details';
import type { NativeFile } from '../../../shared/native/native-file';
import { nativeBookId } from '../book-id';

/** The `revision` of a native book whose entries have not been read, so that its `entryCount` is unknown. */
export const NOT_READ = 0;

/** A native book as the library would list it. `header` is its file, or as much of that as is known. */
export function nativeSummary(name: string, header: NativeFile): BookSummary {
  const { settings, ...filing } = readBookExtension(header.extensions);
  return {
    ...filing,
    uuid: nativeBookId(name),
    name,
    description: descriptionOf(header),
    settings: { ...DEFAULT_SETTINGS.sillytavern, ...settings },
    dormantSettings: {},
    link: null,
    entryCount: 0,
    revision: NOT_READ,
    createdAt: '',
    updatedAt: '',
  };
}
