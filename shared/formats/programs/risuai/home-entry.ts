// What RisuAI makes of an entry, whether it comes in a lorebook export, a module or a character card.

import { readPattern } from '../../../engine/keys/pattern';
import { msg } from '../../../errors/message';
import type { JsonObject } from '../../../lore/json-object';
import type { PartialEntry } from '../../format';
import type { Warn } from '../../import-warnings';
import { foldersById } from '../../mapping/folders';
import { regexKey } from '../../mapping/regex-key';
import { number, numberWithin } from '../../mapping/value-readers';

/** The fields that an export and a card name differently, as the file has them. */
export interface RisuSettings {
  readonly percent: unknown;
  readonly bookVersion: unknown;
  readonly usesRegex: unknown;
  readonly caseSensitive: unknown;
}

const percentage = numberWithin(0, 100);

/** A folder is a row among the entries. Should one hold text, it stays an entry, so that the text is not lost. */
export const isNoFolder = ({ mode, content }: JsonObject): boolean => mode !== 'folder' || Boolean(content);

/** Returns a function that gives RisuAI's meaning to an entry whose common fields are read. `rows` are all of the book's. */
export function homeEntryReader(rows: readonly JsonObject[]) {
  const folders = foldersById(
    rows
      .filter(({ mode }) => mode === 'folder')
      .map(({ key, keys, comment, name, folder }) => ({
        id: Array.isArray(keys) ? keys[0] : key,
        name: comment || name,
        parentFolderId: folder,
      })),
  );
  // A `child` row is how a chat keeps the entry with the same id always on.
  const keptOn = new Set(rows.filter(({ mode, id }) => mode === 'child' && id).map(({ id }) => id));
  return (read: PartialEntry, row: JsonObject, settings: RisuSettings, warn: Warn): PartialEntry => {
    const folder = folders.get(row.folder)?.path;
    const isChild = row.mode === 'child';
    if (isChild)
      warn(msg`A row that only keeps another entry always on in one RisuAI chat became an entry that is off`);
    if (settings.caseSensitive === true)
      warn(msg`RisuAI matches keys in any letter case whatever its case setting says, and so does RoleForge`);
    const keys = (written: readonly string[] = []) => readKeys(written, settings.usesRegex === true, warn);
    return {
      ...read,
      ...((number.read(settings.bookVersion, () => {}) ?? 1) >= 2 ? {} : upgraded(read, settings.percent, warn)),
      ...(folder && { folder }),
      ...(isChild ? { enabled: false } : keptOn.has(row.id) && { constant: true }),
      behavesAs: 'risuai',
      key: keys(read.key),
      optional_filter: read.selective ? keys(read.optional_filter) : read.optional_filter,
    };
  };
}

/** RisuAI rewrites an entry of its first version as it loads it. Only then does a percentage count, and 0 is none. */
function upgraded({ content = '' }: PartialEntry, percent: unknown, warn: Warn): PartialEntry {
  const probability = percent ? percentage.read(percent, (what) => warn(msg`“activationPercent” ${what}`)) : undefined;
  if (percent && probability === undefined) warn(msg`“activationPercent” is not a number, so it is not applied`);
  return {
    content: content.replace(/<(?:char|bot)>/g, '{{char}}').replaceAll('<user>', '{{user}}'),
    ...(probability && { probability, useProbability: true }),
  };
}

/**
 * In RisuAI a switch makes all of an entry's keys patterns, and a key of the other kind is dead. Here each key's slashes
 * decide, so such a key does what its author meant.
 */
function readKeys(written: readonly string[], usesRegex: boolean, warn: Warn): string[] {
  return written.flatMap((untrimmed) => {
    const key = untrimmed.trim();
    if (key === '') return [];
    const { kind } = readPattern(key);
    if (usesRegex && kind === 'plain')
      warn(msg`A key with no slashes in an entry that uses regex is matched as text, though in RisuAI it never fires`);
    if (!usesRegex && kind === 'pattern')
      warn(msg`A key between slashes is matched as a regex, though in RisuAI the entry does not use regex`);
    // RisuAI lets a slash stand unescaped inside a pattern.
    const end = key.lastIndexOf('/');
    return (usesRegex && kind === 'broken' && regexKey(key.slice(1, end), key.slice(end + 1))) || key;
  });
}
