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

/** “Washington, D.C.” looks like a list of two, but is a name if the entry's own text writes it so. */
const isNameIn = (text: string, key: string) => /^\p{Lu}[^,]*, [^,]+$/u.test(key) && text.includes(key);

/** Finds a list that was typed or imported as one key, among the keys or the optional filter. */
export function joinedKeys({ entry, body }: Candidate, { t }: CheckupContext): Finding[] {
  const isList = (key: string) =>
    itemsOf(key).length > 1 && isPlain(key) && !PATTERN_SIGNS.test(key) && !isNameIn(body, key.trim());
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
