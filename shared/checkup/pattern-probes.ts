import { uniq } from 'lodash-es';
import type { Pattern } from '../engine/keys/pattern';
import { SAMPLE_MESSAGES } from './sample-text';

const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{\w+(?:=\w+)?\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)|\((?:\?(?:<?[=!]|<\w*>|[a-z-]*:))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;
const QUANTIFIER = /^(?:[*+?]|\{\d)/;
const REPEATS_OFTEN = /^(?:[*+]|\{\d+,\}|\{(?:\d+,)?\d\d)/;
const WIDE_REPEAT = /(?:[.\])]|\\[SWD])[*+]/g;

/** Enough repeats that exponential backtracking never finishes, and few enough that slower growth is harmless. */
const REPEATS = 48;
/** Few patterns can match across this text, so it makes them backtrack. */
const FAILING_SUFFIX = '\0\n\0';
const MAX_PROBES = 12;
const MAX_UNIT_LENGTH = 40;
const LONG_PARAGRAPH = SAMPLE_MESSAGES.join(' ');

/** A group or a single character of the pattern. */
interface Part {
  /** The offset of this part's text in the sample. */
  readonly start: number;
  /** Strings that this part, or something repeated inside it, matches. */
  units: string[];
  /** True if the part contains an alternation or a quantifier, and so may match one text in several ways. */
  ambiguous: boolean;
  readonly looksAround?: boolean;
}

/**
 * Texts that would make a valid pattern backtrack catastrophically, if it can. The pattern is then run on them, so one
 * that only looks suspicious is not reported. Most patterns get no probes.
 */
export function probesFor(pattern: Pattern): string[] {
  const nested = /\)[*+{]/.test(pattern.source) ? repeatedUnits(pattern) : [];
  const wideRepeats = pattern.source.match(WIDE_REPEAT)?.length ?? 0;
  return wideRepeats > 1 ? [...nested, LONG_PARAGRAPH] : nested;
}

/** Builds a probe for each ambiguous repeated group: text that reaches the group, repeats it many times, then fails. */
function repeatedUnits({ source, flags }: Pattern): string[] {
  const probes = new Set<string>();
  const outer: Part[] = [];
  let group: Part = { start: 0, units: [], ambiguous: false };
  let last = group;
  let sample = '';
  for (const [token] of source.matchAll(TOKEN)) {
    if (probes.size >= MAX_PROBES) break;
    if (token.startsWith('(')) {
      outer.push(group);
      group = { start: sample.length, units: [], ambiguous: false, looksAround: /[=!]$/.test(token) };
    } else if (token === '|' || token === ')') {
      addUnits(group, [sample.slice(group.start, group.start + MAX_UNIT_LENGTH)]);
      if (token === '|' || group.looksAround) sample = sample.slice(0, group.start);
      if (token === '|') group.ambiguous = true;
      else [last, group] = [group, enclose(group, outer.pop() ?? group)];
    } else if (QUANTIFIER.test(token)) {
      const lead = sample.slice(0, last.start);
      if (last.ambiguous && REPEATS_OFTEN.test(token)) {
        for (const unit of last.units) probes.add(lead + unit.repeat(REPEATS) + FAILING_SUFFIX);
      }
      addUnits(group, last.units);
      group.ambiguous = true;
    } else {
      last = { start: sample.length, units: [characterFor(token, flags)], ambiguous: false };
      sample += last.units[0];
    }
  }
  return [...probes];
}

function addUnits(group: Part, units: readonly string[]): void {
  group.units = uniq([...group.units, ...units].filter(Boolean)).slice(0, MAX_PROBES / 2);
}

function enclose(inner: Part, outer: Part): Part {
  if (inner.ambiguous) addUnits(outer, inner.units);
  outer.ambiguous ||= inner.ambiguous;
  return outer;
}

/** A character that a class, an escape or a literal matches. Empty for an anchor. */
function characterFor(token: string, flags: string): string {
  if (!/^[[\\.^$]/.test(token)) return token;
  try {
    const matcher = new RegExp(`^${token}$`, flags.replace(/[gmy]/g, ''));
    return [...`a1 A!\n${token}`].find((character) => matcher.test(character)) ?? '';
  } catch {
    // A back-reference means nothing by itself.
    return '';
  }
}
