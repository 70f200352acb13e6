// The original files of fragments. They are downloaded only when asked for, and are not cached.
import { gzip } from '../gzip';
import { DATA_FILE_BYTES, type DataFiles, LostFile } from './data-files';
import type { DataFile, StoredUpload } from './manifest';

export async function storeUpload(files: DataFiles, bytes: Uint8Array): Promise<StoredUpload> {
  const parts: DataFile[] = [];
  for (let at = 0; at < bytes.length; at += DATA_FILE_BYTES) {
    parts.push(await files.add(await gzip(bytes.subarray(at, at + DATA_FILE_BYTES)), { cache: false }));
  }
  return { size: bytes.length, files: parts };
}

/** `undefined` if a part is missing or damaged. */
export async function loadUpload(files: DataFiles, upload: StoredUpload): Promise<Uint8Array[] | undefined> {
  const parts: Uint8Array[] = [];
  try {
    for (const file of upload.files) parts.push(await files.read(file, { cache: false }));
    return parts;
  } catch (error) {
    if (error instanceof LostFile) return undefined;
    throw error;
  }
}
