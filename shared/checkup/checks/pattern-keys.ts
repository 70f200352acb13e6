import type { Candidate } from '../../engine/indexed-book';
import { patternOf, readPattern } from '../../engine/keys/pattern';
import { mayHoldMacro } from '../../engine/macros';
import { translated } from '../../errors/message';
import type { Entry } from '../../lore/entry';
import { type CheckupContext, quote } from '../checkup-context';
import { filterKeys, isPlain } from '../entry-traits';
import { type Finding, type Fix, fixOf } from '../finding';
import { probesFor } from '../pattern-probes';

/** Regex syntax that does not occur in ordinary words. */
const PATTERN_SYNTAX = /\\[bdsw]|\(\?[:=!<]|\.[*+]|\(\w+\|\w/;

/** An entry's keys and filter keys, except those with a macro, which could expand to anything. */
const writtenKeys = (entry: Entry): string[] =>
  [...entry.key, ...filterKeys(entry)].filter((key) => !mayHoldMacro(key));

/** A fix that rewrites some keys, offered only if that makes each of them a valid pattern. */
function rewriteKeysFix(
  label: string,
  entry: Entry,
  keys: readonly string[],
  rewrite: (key: string) => string,
): Fix | undefined {
  const rewritten = new Map(keys.map((key) => [key, rewrite(key.trim())]));
  if (![...rewritten.values()].every(patternOf)) return undefined;
  const to: Partial<Record<'key' | 'optional_filter', string[]>> = {};
  for (const field of ['key', 'optional_filter'] as const) {
    if (entry[field].some((key) => rewritten.has(key)))
      to[field] = entry[field].map((key) => rewritten.get(key) ?? key);
  }
  return fixOf(label, entry, to);
}

function whyBroken(key: string, { t }: CheckupContext): string | undefined {
  const reading = readPattern(key);
  // The runtime's message repeats the whole pattern before it gives the reason.
  if (reading.kind === 'broken') return translated(reading.problem).split(': ').at(-1);
  if (reading.kind === 'pattern' || !key.startsWith('/')) return undefined;
  if (/^\/[^/]+\/[a-zA-Z]{1,3}$/.test(key)) return t`Only the flags g, i, m, s, u and y are known`;
  return /[\\([{|]/.test(key) ? t`It has no closing slash` : undefined;
}

function withEscapedSlashes(key: string): string {
  const end = key.lastIndexOf('/');
  return end > 0 ? `/${key.slice(1, end).replace(/(?<!\\)\//g, '\\/')}${key.slice(end)}` : key;
}

/** The fix mends all of an entry's broken patterns. If it cannot mend one, that one is named instead. */
export function brokenPatterns({ entry }: Candidate, context: CheckupContext): Finding[] {
  const { t } = context;
  const broken = writtenKeys(entry).filter((key) => whyBroken(key.trim(), context) !== undefined);
  const named = (broken.find((key) => !patternOf(withEscapedSlashes(key.trim()))) ?? broken[0])?.trim();
  if (named === undefined) return [];
  const message = t`The regex ${quote(named)} is broken, so it is looked for as plain text. ${whyBroken(named, context) ?? ''}.`;
  const fix = rewriteKeysFix(t`Escape its slashes`, entry, broken, withEscapedSlashes);
  return [{ code: 'broken-pattern', uid: entry.uid, severity: 'error', message, fix }];
}

export function unmarkedPatterns(candidate: Candidate, context: CheckupContext): Finding[] {
  const { entry } = candidate;
  const { t } = context;
  // In Agnai's `Dr.*`, the star is a wildcard.
  if (entry.behavesAs === 'agnai') return [];
  const key = writtenKeys(entry).find((one) => PATTERN_SYNTAX.test(one) && isPlain(one) && !one.trim().startsWith('/'));
  if (key === undefined) return [];
  const flags = context.keyRule(candidate).caseSensitive ? '' : 'i';
  const message = t`The key ${quote(key)} looks like a regex, but without slashes round it, it is looked for as plain text.`;
  const fix = rewriteKeysFix(t`Make it a regex`, entry, [key], (source) => `/${source}/${flags}`);
  return [{ code: 'unmarked-pattern', uid: entry.uid, severity: 'warning', message, fix }];
}

export async function runawayPatterns(
  { entry }: Candidate,
  { rules, patterns, pause, t }: CheckupContext,
): Promise<Finding[]> {
  for (const key of writtenKeys(entry)) {
    const pattern = patternOf(key.trim());
    if (!pattern) continue;
    for (const probe of probesFor(pattern)) {
      await pause();
      if ((await patterns.run(entry.uid, rules.adjustPattern(pattern, entry), probe)) !== 'runaway') continue;
      const message = t`The regex ${quote(key)} can take too long to finish. RoleForge then stops it, and SillyTavern's own scan freezes the page. Avoid a repeat inside a repeat, such as (a+)+, and several .* in a row.`;
      return [{ code: 'runaway-pattern', uid: entry.uid, severity: 'error', message }];
    }
  }
  return [];
}

/** Reports the patterns that there was no time to try. It must run after every check that runs patterns. */
export function untestedPatterns({ patterns, t }: CheckupContext): Finding[] {
  const [uid, ...related] = patterns.untested;
  if (uid === undefined) return [];
  const message = t`The time for trying regex keys ran out here. Entries left untried: ${patterns.untested.size}. Fix any slow ones, and check again.`;
  return [{ code: 'untested-patterns', uid, severity: 'note', message, related }];
}
