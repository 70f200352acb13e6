import { type BookSummary, DEFAULT_SETTINGS } from '../../../shared/lore/book';
import type { NativeFile } from '../../../shared/native/native-file';
import { nativeBookId } from '../book-id';

/** The `revision` of a native book whose entries have not been read, so that its `entryCount` is unknown. */
export const NOT_READ = 0;

/** A native book as the library would list it. `header` is its file, or as much of that as is known. */
export function nativeSummary(name: string, header: NativeFile): BookSummary {
  return {
    uuid: nativeBookId(name),
    name,
    description: typeof header.description === 'string' ? header.description : '',
    settings: DEFAULT_SETTINGS.sillytavern,
    dormantSettings: {},
    link: null,
    entryCount: 0,
    revision: NOT_READ,
    createdAt: '',
    updatedAt: '',
  };
}
