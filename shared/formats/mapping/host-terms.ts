// For programs whose entries hold SillyTavern's settings under other names. Each maps its names, and the rest is done here.
import { pick } from 'lodash-es';
import type { Entry, EntryFields } from '../../lore/entry';
import type { JsonObject } from '../../lore/json-object';
import type { PartialEntry } from '../format';
import type { FieldsStated } from './field-table';
import { entryFromNative, type NativeSettings, statedSettings } from './native-settings';

/** An entry's fields with its settings in SillyTavern's terms, where `depth` is that of insertion. */
export type FieldsInHostTerms = NativeSettings & Omit<PartialEntry, keyof NativeSettings>;

/** None of these programs has a switch for the probability, so one that is given applies. */
export function entryFromHostTerms(fields: FieldsInHostTerms, rest: JsonObject): PartialEntry {
  return entryFromNative(fields, { ...fields, useProbability: true }, rest);
}

/** See `Format.statedFields`. `derived` are the fields that the reader works out from stated ones. */
export function statedInHostTerms(
  { names, fields }: { readonly names: readonly string[]; readonly fields: NativeSettings },
  read: Entry,
  current: Entry,
  derived: readonly (keyof EntryFields)[] = [],
): Partial<EntryFields> {
  const settings = statedSettings({ names: names as FieldsStated<NativeSettings>['names'], fields }, read, current);
  return Object.assign(pick(read, names), settings, pick(read, derived));
}
