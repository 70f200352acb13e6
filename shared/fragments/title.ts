import { MAX_TITLE_LENGTH } from './fragment';

/** A file's own name, without folders and without the marks that can disguise one. */
export function baseName(filename: string): string {
  const name = filename.split(/[\\/]/).findLast((part) => part !== '') ?? '';
  return name
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '')
    .normalize('NFC')
    .trim();
}

/** A title never comes from a file's content, which is sealed. Empty where the name gives none. */
export function titleOfFile(filename: string): string {
  const stem = baseName(filename).replace(/\.[a-z][a-z\d]{1,7}$/i, '');
  return stem
    .slice(0, MAX_TITLE_LENGTH)
    .replace(/\p{Cs}/gu, '')
    .trim();
}
