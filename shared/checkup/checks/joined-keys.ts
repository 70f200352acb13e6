import { uniq } from 'lodash-es';
import type { Candidate } from '../../engine/indexed-book';
import { type CheckupContext, quote } from '../checkup-context';
import { filterKeys, isPlain } from '../entry-traits';
import { type Finding, fixOf } from '../finding';

/** What people put between the items of a list. A comma between digits is part of a number or a date. */
const SEPARATOR = /(?<!\d),|,(?! ?\d)|[，、､;；،؛|｜\t\r\n]| \/ /;
/** A key with these is meant as a pattern, if a broken one, and other checks report it. */
const PATTERN_SIGNS = /^\s*\/|[\\{[^$]|\.[*+]|\(\?|\([^)]*\|/;

const itemsOf = (key: string) => key.split(SEPARATOR).flatMap((item) => item.trim() || []);

/** Two capitalised items may be one name, as “Paris, Texas” is. They are a list if the entry has them only apart. */
function mayBeName(key: string, { entry, body }: Candidate): boolean {
  if (!/^\p{Lu}[^,;]*, \p{Lu}[^,;]*$/u.test(key)) return false;
  // A title is often filled in from the keys, so the whole key there shows nothing.
  const text = `${entry.title_memo.replace(key, '')}\n${body}`.toLowerCase();
  return body.includes(key) || !itemsOf(key).some((item) => text.includes(item.toLowerCase()));
}

/** Finds a list that was typed or imported as one key, among the keys or the optional filter. */
export function joinedKeys(candidate: Candidate, { t }: CheckupContext): Finding[] {
  const { entry } = candidate;
  const isList = (key: string) =>
    itemsOf(key).length > 1 && isPlain(key) && !PATTERN_SIGNS.test(key) && !mayBeName(key.trim(), candidate);
  const split = (keys: readonly string[]) => uniq(keys.flatMap((key) => (isList(key) ? itemsOf(key) : key)));
  const [inKeys, inFilter] = [entry.key.find(isList), filterKeys(entry).find(isList)];
  const first = inKeys ?? inFilter;
  if (first === undefined) return [];
  const message = t`${quote(first)} is one key, not a list, so none of its words matches by itself.`;
  const fix = fixOf(t`Split it into keys`, entry, {
    ...(inKeys && { key: split(entry.key) }),
    ...(inFilter && { optional_filter: split(entry.optional_filter) }),
  });
  return [{ code: 'joined-keys', uid: entry.uid, severity: 'warning', message, fix }];
}
