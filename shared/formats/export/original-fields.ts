// An export that translates an entry for another program keeps what it replaced in `extensions.roleforge.original`,
// so that importing the file gives the entry back as it was.
import { isEqual, omit, pick, union } from 'lodash-es';
import { BEHAVIOURS, type Entry, type EntryFields, FILTER_LOGIC } from '../../lore/entry';
import { type FieldTests, ownExtension } from '../../lore/extension-fields';
import { isObject, type JsonObject } from '../../lore/json-object';
import { parsePosition } from '../../lore/position';
import { checksumOf } from '../../text/checksum';
import { withoutOwnField } from './moved-fields';

const isString = (value: unknown) => typeof value === 'string';
const isFlag = (value: unknown) => typeof value === 'boolean';
const isKeys = (value: unknown) => Array.isArray(value) && value.every(isString);
const isCount = (value: unknown) => Number.isSafeInteger(value) && Number(value) >= 0;
const orNull = (test: (value: unknown) => boolean) => (value: unknown) => value === null || test(value);

/** The fields that a translation may change. Their tests guard against a file that was edited by hand. */
const TRANSLATED = {
  key: isKeys,
  optional_filter: isKeys,
  constant: isFlag,
  selective: isFlag,
  selectiveLogic: (value) => Object.values<unknown>(FILTER_LOGIC).includes(value),
  caseSensitive: orNull(isFlag),
  matchWholeWords: orNull(isFlag),
  depth: orNull(isCount),
  insertion_position: (value) => typeof value === 'string' && parsePosition(value) !== undefined,
  outletName: isString,
  probability: (value) => typeof value === 'number' && value >= 0 && value <= 100,
  useProbability: isFlag,
  sticky: isCount,
  cooldown: isCount,
  delay: isCount,
  preventRecursion: isFlag,
  excludeRecursion: isFlag,
  behavesAs: (value) => BEHAVIOURS.some((behaviour) => behaviour === value),
} satisfies Partial<FieldTests<EntryFields>>;

/** The content counts as two fields, so that an edit of the text does not cost the entry its decorators. */
const STORED: Readonly<Record<string, (value: unknown) => boolean>> = {
  ...TRANSLATED,
  decorators: isString,
  text: isString,
};

export type TranslatedFields = Partial<Pick<EntryFields, keyof typeof TRANSLATED | 'content'>>;

function splitContent(content: string): { decorators: string; text: string } {
  const trimmed = content.trimStart();
  const end = trimmed.startsWith('@@') ? `${trimmed}\n`.search(/\n(?![^\S\n]*@@)/) : 0;
  const text = trimmed.slice(end).trimStart();
  return { decorators: content.slice(0, content.length - text.length), text };
}

const storedFieldsOf = (entry: Entry): JsonObject => ({
  ...pick(entry, Object.keys(TRANSLATED)),
  ...splitContent(entry.content),
});

const checksumOfFields = (fields: JsonObject, names: readonly string[]): number =>
  checksumOf(JSON.stringify(names.toSorted().map((name) => fields[name])));

/** The entry with these changes, and with a note of what they replace. */
export function withTranslation(entry: Entry, changes: TranslatedFields): Entry {
  if (Object.keys(changes).length === 0) return entry;
  const [before, after] = [storedFieldsOf(entry), storedFieldsOf({ ...entry, ...changes })];
  const changed = Object.keys(STORED).filter((name) => !isEqual(before[name], after[name]));
  if (changed.length === 0) return entry;
  // A setting that a decorator only repeated is noted too, or the restored decorator would overrule a later edit of it.
  const names = union(changed, Object.keys(omit(changes, 'key', 'optional_filter', 'content')));
  const original = { fields: pick(before, names), checksum: checksumOfFields(after, names) };
  const roleforge = { ...ownExtension(entry.extensions), original };
  return { ...entry, ...changes, extensions: { ...entry.extensions, roleforge } };
}

function noteOf({ extensions }: Entry): { fields: JsonObject; checksum?: unknown } | undefined {
  const note = ownExtension(extensions)?.original;
  if (!isObject(note) || !isObject(note.fields)) return undefined;
  const isValid = Object.entries(note.fields).every(
    ([name, value]) => Object.hasOwn(STORED, name) && STORED[name]?.(value),
  );
  return isValid ? { fields: note.fields, checksum: note.checksum } : undefined;
}

/** The fields that `withTranslation` changed in an entry. They only make sense together. */
export function translatedFieldNames(entry: Entry): (keyof TranslatedFields)[] {
  const names = Object.keys(noteOf(entry)?.fields ?? {});
  return names.map((name) => (Object.hasOwn(TRANSLATED, name) ? (name as keyof TranslatedFields) : 'content'));
}

/**
 * What an import lays over an entry that was exported in translation. If another program has since edited a translated
 * field, the original would undo that edit, so the translation stays.
 */
export function originalFields(entry: Entry): Partial<EntryFields> {
  const note = noteOf(entry);
  if (!note) return {};
  const extensions = withoutOwnField(entry.extensions, 'original');
  const now = storedFieldsOf(entry);
  const names = translatedFieldNames(entry);
  if (checksumOfFields(now, Object.keys(note.fields)) !== note.checksum) return { ...pick(entry, names), extensions };
  const { decorators, text, ...fields } = { ...now, ...note.fields };
  return { ...pick({ ...fields, content: `${decorators}${text}` }, names), extensions };
}
