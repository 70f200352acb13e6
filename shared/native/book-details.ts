import type { NativeFile } from './native-file';

/** What can be set on a native book as a whole. Its name is its file's, and its scan settings are the user's. */
export interface NativeBookDetails {
  readonly description?: string | undefined;
}

export function withBookDetails(file: NativeFile, { description }: NativeBookDetails): NativeFile {
  return description === undefined || description === (file.description ?? '') ? file : { ...file, description };
}
