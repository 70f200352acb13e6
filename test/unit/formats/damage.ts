import fc from 'fast-check';
import { expect } from 'vitest';
import { entryChanges } from '../../../shared/contract/entry-schema';
import { Refusal } from '../../../shared/errors/refusal';
import { EXPORT_FORMATS } from '../../../shared/formats/format';
import { exportedText, read, readFile } from './book-files';

/** The bytes with a few of them replaced, taken out or put in. */
export function mangled(bytes) {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('{}[]<>/\\",&*!:;-\n09')));
  const splice = fc.tuple(fc.nat(bytes.length), fc.nat(2), fc.array(byte, { maxLength: 2 }));
  return fc.array(fc.noBias(splice), { minLength: 1, maxLength: 3 }).map((splices) => {
    const damaged = [...bytes];
    for (const [at, removed, inserted] of splices) damaged.splice(at, removed, ...inserted);
    return Uint8Array.from(damaged);
  });
}

export async function unlessRefused(attempt) {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Whatever is accepted must be a book that the library would take, and that can be exported again. */
export async function expectRefusedOrValid(file) {
  const { book } = (await unlessRefused(() => readFile(file))) ?? {};
  if (!book) return;
  for (const entry of book.entries) expect(entryChanges.safeParse(entry).error).toBeUndefined();
  expect(new Set(book.entries.map(({ uid }) => uid)).size).toBe(book.entries.length);
  for (const format of EXPORT_FORMATS)
    expect(read(exportedText(book, format)).book.entries).toHaveLength(book.entries.length);
}
