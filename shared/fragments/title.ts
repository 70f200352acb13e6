import { MAX_TITLE_LENGTH } from './fragment';

/** A file's name without its folders, and without the control and bidi characters that can disguise a name. */
export function baseName(filename: string): string {
  const name = filename.split(/[\\/]/).findLast((part) => part !== '') ?? '';
  return name
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '')
    .normalize('NFC')
    .trim();
}

/** A fragment's title from its file name, never from the content, which is sealed. May be empty. */
export function titleOfFile(filename: string): string {
  const stem = baseName(filename).replace(/\.[a-z][a-z\d]{1,7}$/i, '');
  return stem
    .slice(0, MAX_TITLE_LENGTH)
    .replace(/\p{Cs}/gu, '')
    .trim();
}
