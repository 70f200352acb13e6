// A Markdown note as an entry. Its title and aliases are its keys, and its text is what Obsidian shows of it.
import { pick, pickBy, uniqBy } from 'lodash-es';
import { msg } from '../../errors/message';
import type { JsonObject } from '../../lore/json-object';
import { splitAtCode } from '../../text/markdown/code-fences';
import { withoutComments } from '../../text/markdown/comments';
import { visibleMarkdown } from '../../text/markup/markdown';
import { type Format, harmless, type PartialEntry } from '../format';
import type { Warn } from '../import-warnings';
import { FieldTable } from '../mapping/field-table';
import { LOOSE_SETTINGS } from '../mapping/native-settings';
import { keyText, text, withoutConversions } from '../mapping/value-readers';
import { CORE_FIELDS, handWritten, readLooseEntry } from '../programs/sillytavern';
import type { SplitNote } from './front-matter';

export type Note = SplitNote & { readonly title: string; readonly folder: string };

const NAMING = new FieldTable({
  keys: [keyText, 'keys'],
  aliases: [keyText, 'aliases', 'alias'],
  tags: [keyText, 'tags', 'tag'],
  title: [text],
});

/** Properties for the look and the housekeeping of a note, of which the report need not speak. */
const HOUSEKEEPING = [
  ...['cssclass', 'cssclasses', 'banner', 'banner_x', 'banner_y', 'banner_icon', 'icon', 'cover', 'image'],
  ...['publish', 'permalink', 'date', 'date created', 'date modified', 'created', 'modified', 'updated'],
].map((name) => `properties.${name}`);
/** The fields that a note has by being one, whatever its properties are called. */
const OWN_FIELDS = ['uid', 'key', 'title_memo', 'content', 'extensions'];
/** A block that one of Obsidian's plugins replaces with a list or a map. */
const QUERY = /^ {0,3}[`~]{3,} ?(?:dataview(?:js)?|query|base|tasks|leaflet)\s/;
const EMBEDDED_NOTE = /!\[\[[^[\].\n]{1,300}\]\]/;

export const markdownNotes: Format = {
  id: 'markdown',
  entryReader: () => (note, warn) => readNote(note as unknown as Note, warn),
  statedFields: (note, read, current) => ({
    ...handWritten.statedFields(settingsOf((note as unknown as Note).properties), read, current),
    ...pick(read, 'title_memo', 'key', 'content'),
  }),
  // Properties that are not valid YAML are kept as text, and have a warning of their own.
  knownFields: { entry: { ...harmless(...HOUSEKEEPING), properties: (kept) => typeof kept === 'string' } },
};

/**
 * The properties that are named like a table's columns. A vault has its own uses for `group`, `role` or `position`, so
 * they count only in a note that was written for a lorebook, as its `keys` or `constant` shows.
 */
function settingsOf(properties: JsonObject): JsonObject {
  if (!Object.keys(properties).some((name) => /^(?:keys|constant)$/i.test(name))) return {};
  return pickBy(properties, (_, name) => {
    const field = CORE_FIELDS.fieldOf(name) ?? LOOSE_SETTINGS.fieldOf(name);
    return field !== undefined && !OWN_FIELDS.includes(field);
  });
}

function readNote({ title, folder, properties, unreadable, body }: Note, warn: Warn): PartialEntry {
  const warnOfProperty = withoutConversions(warn);
  const { fields, rest } = NAMING.read(properties, warnOfProperty);
  const settings = settingsOf(properties);
  const entry = readLooseEntry(settings, warnOfProperty);
  // `pickBy` would drop a property called `constructor` or `prototype`.
  const others = Object.fromEntries(Object.entries(rest).filter(([name]) => !Object.hasOwn(settings, name)));
  const kept = unreadable ?? (Object.keys(others).length > 0 ? others : undefined);
  if (unreadable) warn(msg`A note's properties are not valid YAML, so its aliases and keys could not be read`);
  if (entry.group) warn(msg`The property “group” was read as an Inclusion Group, of which one entry is sent at a time`);
  const keys = words(fields.keys);
  const tags = words(fields.tags?.flatMap((tag) => tag.split(/[\s#]+/)));
  return {
    ...entry,
    title_memo: title,
    key: keys.length > 0 ? keys : words([title, fields.title ?? '', ...(fields.aliases ?? [])]),
    content: noteText(body, warn),
    ...(folder && { folder }),
    ...(tags.length > 0 && { tags }),
    foreign: { ...entry.foreign, ...(kept && { properties: kept }) },
  };
}

/** Without empty and repeated items. An alias may be written as a link. */
function words(items: readonly string[] = []): string[] {
  const trimmed = items.map((item) => item.replace(/^\[\[(.*)\]\]$/, '$1').trim());
  return uniqBy(trimmed.filter(Boolean), (item) => item.toLowerCase());
}

function noteText(body: string, warn: Warn): string {
  const pieces = splitAtCode(withoutComments(body));
  const kept = pieces.filter((piece, at) => at % 2 === 0 || !QUERY.test(piece));
  if (kept.length < pieces.length) warn(msg`A query or a map that an Obsidian plugin would fill in was left out`);
  const source = kept.join('');
  if (EMBEDDED_NOTE.test(source)) warn(msg`Where a note embeds another, only the name of that one stands in the text`);
  return visibleMarkdown(source)
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
