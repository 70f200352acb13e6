import { type EntryFields, newEntry } from '../../../shared/lore/entry';
import { t } from '../../host/translate';

type FieldName = keyof EntryFields;

const { uid: _, ...BLANK } = newEntry(0);
export const FIELD_NAMES = Object.keys(BLANK) as FieldName[];

/** `title`, and the names that scripts know from SillyTavern's `/setentryfield`. */
const OTHER_NAMES = new Map<string, FieldName>([
  ['title', 'title_memo'],
  ['comment', 'title_memo'],
  ['keysecondary', 'optional_filter'],
  ['order', 'insertion_order'],
  ['scanDepth', 'depth'],
]);

export function fieldNamed(name = 'content'): FieldName {
  const wanted = OTHER_NAMES.get(name) ?? name;
  const field = FIELD_NAMES.find((known) => known === wanted);
  if (!field) throw new Error(t`An entry has no field “${name}”. It has: ${FIELD_NAMES.join(', ')}.`);
  return field;
}

/** A field's value for the command pipe: a string as it is, anything else as JSON. */
export function fieldToText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** The reverse of `fieldToText`. A list may also be comma-separated. The core validates the value. */
export async function fieldFromText(field: FieldName, text: string): Promise<Partial<EntryFields>> {
  if (typeof BLANK[field] === 'string') return { [field]: text };
  if (Array.isArray(BLANK[field]) && text !== '[]') {
    const { keyText } = await import('../../../shared/formats/mapping/value-readers');
    return { [field]: keyText.read(text, () => {}) ?? text };
  }
  try {
    return { [field]: JSON.parse(text) };
  } catch {
    throw new Error(
      t`“${text}” is no value for ${field}. Write it as in JSON, such as ${JSON.stringify(BLANK[field])}.`,
    );
  }
}
