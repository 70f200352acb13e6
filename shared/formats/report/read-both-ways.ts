import { isEqual } from 'lodash-es';
import type { Translatable } from '../../errors/message';
import type { Entry } from '../../lore/entry';
import { type AssembledBook, assembleBook } from '../assemble-book';
import type { DetectedBook } from '../format';
import { ImportWarnings } from '../import-warnings';
import { describeDifferences } from './differences';

export interface SillyTavernReading extends AssembledBook {
  /** Absent where they are the same as those of the program's own reading. */
  readonly warnings?: Translatable[];
  /** How it differs from the program's own reading, as sentences. Empty if the prompt would be the same. */
  readonly differences: Translatable[];
}

export interface BothReadings extends AssembledBook {
  /** Absent where there is only one way to read the file. */
  readonly asSillyTavern?: SillyTavernReading;
}

const behavesAsHost = ({ behavesAs }: Entry) => behavesAs === 'sillytavern';

/** Reads a book as its own program does, and also as SillyTavern would if that can differ. */
export function readBothWays(detected: DetectedBook, warnings: ImportWarnings): BothReadings {
  const { format } = detected;
  const aboutFile = warnings.lines();
  const home = assembleBook(detected, warnings);
  // World Info that RoleForge exported holds a translation for SillyTavern, so the original is not what it would read.
  if (format.id === 'sillytavern' || (!format.asSillyTavern && home.book.entries.every(behavesAsHost))) return home;
  const host = format.asSillyTavern ? readAsHost(detected, aboutFile) : home;
  const entries = host.book.entries.map(
    (entry): Entry => (behavesAsHost(entry) ? entry : { ...entry, behavesAs: 'sillytavern' }),
  );
  const book = { ...host.book, entries };
  if (isEqual(book, home.book)) return home;
  return { ...home, asSillyTavern: { ...host, book, differences: describeDifferences(home.book, book) } };
}

function readAsHost({ format, ...raw }: DetectedBook, aboutFile: readonly Translatable[]) {
  const warnings = new ImportWarnings();
  const assembled = assembleBook({ ...raw, format: { ...format, ...format.asSillyTavern } }, warnings);
  return { ...assembled, warnings: [...aboutFile, ...warnings.lines()] };
}
