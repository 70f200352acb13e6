import { BEHAVIOURS, type Entry } from './entry';
import {
  type Extensions,
  type FieldTests,
  fieldsInUse,
  isOn,
  isText,
  isTextList,
  ownExtension,
  withExtensionFields,
  withoutFields,
} from './extension-fields';
import { REQUIRED_CERTAINTIES } from './required-certainty';

/** The fields of an entry that files keep in `extensions.roleforge`. */
export type EntryExtension = Pick<
  Entry,
  'folder' | 'tags' | 'locked' | 'groupCooldown' | 'wakes' | 'requiredCertainty' | 'behavesAs'
>;

export const ENTRY_EXTENSION: FieldTests<EntryExtension> = {
  folder: isText,
  tags: isTextList,
  locked: isOn,
  groupCooldown: (value) => Number.isSafeInteger(value) && Number(value) > 0,
  wakes: (value) => Array.isArray(value) && value.every(Number.isSafeInteger),
  requiredCertainty: (value) => REQUIRED_CERTAINTIES.some((certainty) => certainty === value),
  behavesAs: (value) => value !== 'sillytavern' && BEHAVIOURS.some((behaviour) => behaviour === value),
};

export const ENTRY_EXTENSION_NAMES = Object.keys(ENTRY_EXTENSION) as (keyof EntryExtension)[];

/** Splits a file's `extensions` into the fields that it states and what belongs to other programs. */
export function readEntryExtension(extensions: Extensions): Partial<EntryExtension> & Pick<Entry, 'extensions'> {
  const own = ownExtension(extensions);
  if (!own) return { extensions };
  return { ...fieldsInUse(own, ENTRY_EXTENSION), extensions: withoutFields(extensions, ENTRY_EXTENSION) };
}

/** An entry's `extensions` as a file holds them. */
export const extensionsInFile = (entry: Entry): Extensions =>
  withExtensionFields(entry.extensions, entry, ENTRY_EXTENSION);
