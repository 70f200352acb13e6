import { minBy, sortBy } from 'lodash-es';
import { varyingMacrosIn } from './macros';
import { literalsOfPart, type PartSpan, type PromptPart, type PromptSnapshot } from './prompt-snapshot';
import type { ChangedPart, FirstChange, PromptComparison } from './report';

/** The most that a name, an instruct sequence or a heading puts between a difference and the text that caused it. */
const FRAMING = 120;
/** The longest text that a macro is taken to have given, where only one of its sides can be found. */
const MACRO_REACH = 200;
/** A shorter stretch of a longer text can stand anywhere by chance. */
const SHORTEST_LITERAL = 4;

/** The likeliest cause first. Text that merely shifted was usually pushed by the other side's. */
const LIKELIHOOD: readonly ChangedPart['how'][] = ['macro', 'edited', 'came', 'went', 'shifted'];

/** How much of a prompt a cache of the previous one could serve, and what first differs. */
export function comparePrompts(previous: PromptSnapshot, current: PromptSnapshot): PromptComparison {
  const at = sharedLength(previous.text, current.text);
  return { unchanged: unchangedPercent(previous, current), firstChange: firstChange(previous, current, at) };
}

export function unchangedPercent(previous: PromptSnapshot, current: PromptSnapshot): number {
  return Math.floor((100 * sharedLength(previous.text, current.text)) / (current.text.length || 1));
}

export function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

function firstChange(previous: PromptSnapshot, current: PromptSnapshot, at: number): FirstChange {
  if (previous.text === current.text) return { kind: 'none' };
  if ([previous, current].some(({ history }) => at >= (history.at(-1)?.end ?? Infinity))) return { kind: 'end' };
  if (previous.on !== current.on) return { kind: 'switch' };

  const change = changeAt(previous, current, at);
  if (change?.how === 'macro') return change;
  const isAboveChat = at < (current.history[0]?.end ?? Infinity);
  const isLore = change?.kind === 'entry' || change?.kind === 'addition';
  if (isAboveChat && change?.kind === 'message' && startMoved(previous, current)) {
    return { kind: current.stepped ? 'step' : 'history' };
  }
  if (isAboveChat && !isLore && previous.speaker !== current.speaker) return { kind: 'speaker' };
  return change ?? { kind: 'unknown' };
}

/** Whether a want of room moved the history's start. Messages that were hidden, deleted or shown again move it too. */
function startMoved(previous: PromptSnapshot, current: PromptSnapshot): boolean {
  const [was = 0, now = 0] = [previous, current].map(({ history }) => Number(history[0]?.part.name));
  return was !== now && Math.min(was, now) >= Math.max(previous.chatStart, current.chatStart);
}

function changeAt(previous: PromptSnapshot, current: PromptSnapshot, at: number): ChangedPart | undefined {
  const [was, now] = [spanAt(previous, at), spanAt(current, at)];
  const isInside = (span: PartSpan | undefined) => span !== undefined && span.start <= at;
  // A part whose macros are not expanded has a gap where they stood, and the difference may be in one.
  const macro = isInside(was) || isInside(now) ? undefined : macroAt(previous, current, at);
  if (macro) return macro;

  const suspects = [
    was && { span: was, change: changeOf(was, previous, current, 'went', at) },
    now && { span: now, change: changeOf(now, current, previous, 'came', at) },
  ].flatMap((suspect) => (suspect?.change ? { ...suspect, change: suspect.change } : []));
  const [likeliest] = sortBy(suspects, [
    ({ change }) => change.how === 'shifted' && !isAmongMessages(change),
    ({ span }) => !isInside(span),
    ({ change }) => change.kind === 'message',
    ({ change }) => LIKELIHOOD.indexOf(change.how),
  ]);
  return likeliest?.change;
}

const isAmongMessages = ({ position }: Pick<PromptPart, 'position'>) => position?.startsWith('@') === true;

/** What became of one prompt's part in the other prompt. `undefined` if the part is not to blame. */
function changeOf(
  { part, start, end }: PartSpan,
  own: PromptSnapshot,
  other: PromptSnapshot,
  ifMissing: 'came' | 'went',
  at: number,
): ChangedPart | undefined {
  const counterpart = allParts(other).find(({ id }) => id === part.id);
  if (!counterpart) return describe(part, ifMissing);
  if (counterpart.source !== part.source) return describe(part, 'edited');
  if (counterpart.expanded !== part.expanded) {
    const macro = macroIn(part, own.text, at)?.name ?? varyingMacrosIn(part.source)[0]?.name;
    return macro ? { ...describe(part, 'macro'), macro } : describe(part, 'edited');
  }
  if (!other.text.includes(own.text.slice(start, end))) return describe(part, ifMissing);
  const canShift = part.kind === 'entry' || part.kind === 'addition' || part.kind === 'note' || isAmongMessages(part);
  return canShift && (start <= at || isAmongMessages(part)) ? describe(part, 'shifted') : undefined;
}

const describe = ({ kind, name, position, movable }: PromptPart, how: ChangedPart['how']): ChangedPart => ({
  kind,
  name,
  how,
  position,
  movable,
});

const allParts = ({ parts, history }: PromptSnapshot) => [...parts, ...history.map(({ part }) => part)];

/** The part that stands at this offset, or else the first that starts just after it. */
function spanAt({ text, parts, history }: PromptSnapshot, at: number): PartSpan | undefined {
  const spans = parts.flatMap((part) =>
    literalsOfPart(part).flatMap((literal) => {
      const from = Math.max(0, at - literal.length + 1);
      const found = text.slice(from, at + FRAMING + literal.length).indexOf(literal);
      const isFound = found >= 0 && literal.length >= SHORTEST_LITERAL;
      return isFound ? { part, start: from + found, end: from + found + literal.length } : [];
    }),
  );
  const near = [...history.filter(({ start, end }) => end > at && start <= at + FRAMING), ...spans];
  // The Author's Note holds its entries, so an entry is preferred; otherwise the longer match is the surer one.
  return sortBy(near, [
    ({ start }) => Math.max(start, at),
    ({ part }) => part.kind === 'note' || part.kind === 'examples',
    ({ start, end }) => start - end,
  ])[0];
}

/** The macro that gave the text at this offset, in a part that nobody has edited. */
function macroAt(previous: PromptSnapshot, current: PromptSnapshot, at: number): ChangedPart | undefined {
  const earlier = new Map(allParts(previous).map(({ id, source }) => [id, source]));
  const found = allParts(current).flatMap((part) => {
    const macro = earlier.get(part.id) === part.source ? macroIn(part, current.text, at) : undefined;
    return macro ? { part, ...macro } : [];
  });
  const closest = minBy(found, 'distance');
  return closest && { ...describe(closest.part, 'macro'), macro: closest.name };
}

/** Places a part's macros by the literal text around them, and returns the one that the offset falls in. */
function macroIn({ source }: PromptPart, text: string, at: number): { name: string; distance: number } | undefined {
  const found = varyingMacrosIn(source).flatMap(({ name, before, after }) => {
    if (before.length + after.length < SHORTEST_LITERAL) return [];
    const beforeAt = before ? text.lastIndexOf(before, at - before.length) : at;
    const start = beforeAt + before.length;
    const end = after ? text.indexOf(after, start) : at;
    const isBetween = beforeAt >= 0 && start <= at && at <= end;
    const isBounded = (before !== '' && after !== '') || end - start <= MACRO_REACH;
    return isBetween && isBounded ? { name, distance: before ? at - start : end - at } : [];
  });
  return minBy(found, 'distance');
}
