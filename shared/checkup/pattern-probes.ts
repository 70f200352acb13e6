import { uniq } from 'lodash-es';
import type { Pattern } from '../engine/keys/pattern';
import { SAMPLE_MESSAGES } from './sample-text';

const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{\w+(?:=\w+)?\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)|\((?:\?(?:<?[=!]|<\w*>|[a-z-]*:))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;
const QUANTIFIER = /^(?:[*+?]|\{\d)/;
const REPEATS_OFTEN = /^(?:[*+]|\{\d+,\}|\{(?:\d+,)?\d\d)/;
const WIDE_REPEAT = /(?:[.\])]|\\[SWD])[*+]/g;

/** Enough that doubling at each step never ends, and few enough that any slower growth goes unnoticed. */
const REPEATS = 48;
/** Few patterns can match across this, so they go back and try every other way. */
const DEAD_END = '\0\n\0';
const MOST_PROBES = 12;
const LONGEST_UNIT = 40;
const LONG_PARAGRAPH = SAMPLE_MESSAGES.join(' ');

/** A group or a single character of the pattern. */
interface Part {
  /** Where its text starts in the sample. */
  readonly start: number;
  /** Texts that it, or something repeated inside it, matches. */
  units: string[];
  /** It holds a choice or a repeat, and so may match one text in several ways. */
  ambiguous: boolean;
  readonly looksAround?: boolean;
}

/**
 * Texts on which a valid pattern would run away if it can. They only raise the question: the answer comes from running
 * it, so a safe pattern that looks suspect is not blamed. Most patterns need none.
 */
export function probesFor(pattern: Pattern): string[] {
  const nested = /\)[*+{]/.test(pattern.source) ? repeatedUnits(pattern) : [];
  const wideRepeats = pattern.source.match(WIDE_REPEAT)?.length ?? 0;
  return wideRepeats > 1 ? [...nested, LONG_PARAGRAPH] : nested;
}

/** For each ambiguous group that repeats: a text that leads up to it, feeds it many times over, and then fails. */
function repeatedUnits({ source, flags }: Pattern): string[] {
  const probes = new Set<string>();
  const outer: Part[] = [];
  let group: Part = { start: 0, units: [], ambiguous: false };
  let last = group;
  let sample = '';
  for (const [token] of source.matchAll(TOKEN)) {
    if (probes.size >= MOST_PROBES) break;
    if (token.startsWith('(')) {
      outer.push(group);
      group = { start: sample.length, units: [], ambiguous: false, looksAround: /[=!]$/.test(token) };
    } else if (token === '|' || token === ')') {
      addUnits(group, [sample.slice(group.start, group.start + LONGEST_UNIT)]);
      if (token === '|' || group.looksAround) sample = sample.slice(0, group.start);
      if (token === '|') group.ambiguous = true;
      else [last, group] = [group, enclose(group, outer.pop() ?? group)];
    } else if (QUANTIFIER.test(token)) {
      const lead = sample.slice(0, last.start);
      if (last.ambiguous && REPEATS_OFTEN.test(token)) {
        for (const unit of last.units) probes.add(lead + unit.repeat(REPEATS) + DEAD_END);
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
  group.units = uniq([...group.units, ...units].filter(Boolean)).slice(0, MOST_PROBES / 2);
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
