import type { Entry } from '../lore/entry';

const IGNORED = new Set(['displayIndex', 'revision', 'updatedAt', 'foreign', 'extensions']);

/** A number that changes when an entry is edited in a way that could change a prompt or a record. */
export function fingerprint(entry: Entry): number {
  const fields = Object.entries(entry).filter(([name]) => !IGNORED.has(name));
  const text = JSON.stringify(fields.sort(([a], [b]) => (a < b ? -1 : 1)));
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >>> 0;
  return hash;
}
