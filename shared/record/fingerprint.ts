import { isEqual } from 'lodash-es';
import { type Entry, newEntry } from '../lore/entry';
import type { Message } from '../lore/message';
import type { NativeEntry } from '../lore/native-entry';

/** Fields that change no prompt and no record. */
const NEVER_HASHED: ReadonlySet<string> = new Set([
  'displayIndex',
  'revision',
  'updatedAt',
  'foreign',
  'extensions',
  'folder',
  'tags',
  'locked',
]);

/**
 * The fields of release 0.1.0, which are hashed even at their defaults. Chats store fingerprints, so this list never
 * changes: adding a name would make every old record read as edited.
 */
const ALWAYS_HASHED: ReadonlySet<string> = new Set<keyof Entry>([
  'additional_matching_sources',
  'automationId',
  'caseSensitive',
  'characterFilter',
  'constant',
  'content',
  'cooldown',
  'delay',
  'delayUntilRecursion',
  'depth',
  'enabled',
  'excludeRecursion',
  'group',
  'groupOverride',
  'groupWeight',
  'ignoreBudget',
  'insertion_order',
  'insertion_position',
  'key',
  'matchWholeWords',
  'optional_filter',
  'outletName',
  'preventRecursion',
  'probability',
  'selective',
  'selectiveLogic',
  'sticky',
  'title_memo',
  'triggers',
  'uid',
  'useGroupScoring',
  'useProbability',
  'vectorized',
]);

const DEFAULTS: Readonly<Record<string, unknown>> = { ...newEntry(0) };

/** A field that was added to `Entry` later is hashed only when it differs from its default. */
function isHashed(name: string, value: unknown): boolean {
  return ALWAYS_HASHED.has(name) || !(NEVER_HASHED.has(name) || isEqual(value, DEFAULTS[name]));
}

/** A number that changes when an entry is edited in a way that could change a prompt or a record. */
export function fingerprint(entry: Entry): number {
  const fields = Object.entries(entry).filter(([name, value]) => isHashed(name, value));
  return hashOf(JSON.stringify(fields.sort(([a], [b]) => (a < b ? -1 : 1))));
}

/**
 * Hashes of a native entry's title, keys and text, where it has them. An entry that shares one with an earlier state is
 * taken for the same entry, edited. Its uid cannot tell, because SillyTavern reuses the uids of deleted entries.
 */
export function entryHashes({ comment, key, content }: NativeEntry): number[] {
  const parts = Object.entries({ comment, key, content }).map(([name, value]) => [name, String(value ?? '')]);
  return parts.flatMap(([name, text]) => (text === '' ? [] : hashOf(`${name}:${text}`)));
}

/** A number that tells a message from its neighbours, and that survives an edit. */
export function messageMark({ send_date }: Message): number | undefined {
  return send_date === undefined ? undefined : hashOf(String(send_date));
}

/** Chats store these numbers, so the function never changes. */
function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >>> 0;
  return hash;
}
