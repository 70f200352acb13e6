import { maxBy } from 'lodash-es';
import { literalsOf } from './macros';
import type { ChangedPart } from './report';

/** A text that went into a prompt. */
export interface PromptPart extends Pick<ChangedPart, 'kind' | 'name' | 'position' | 'movable'> {
  /** The same in every prompt that has this part. */
  readonly id: string;
  /** As its author wrote it, with its macros. */
  readonly source: string;
  /** With its macros expanded, where that is known. */
  readonly expanded?: string;
}

/** A stretch of a prompt, and the part that it came from. */
export interface PartSpan {
  readonly part: PromptPart;
  readonly start: number;
  readonly end: number;
}

/** A prompt that was sent. It is kept in the page's memory only. */
export interface PromptSnapshot {
  readonly text: string;
  readonly speaker: string | undefined;
  /** Whether the cache-friendly prompt was on, and whether it chose a new start for the history. */
  readonly on: boolean;
  readonly stepped: boolean;
  /** Everything but the chat's messages. */
  readonly parts: readonly PromptPart[];
  /** The chat's messages that it holds, oldest first. */
  readonly history: readonly PartSpan[];
  /** The index of the chat's first message that is not hidden, whether or not there was room for it. */
  readonly chatStart: number;
}

/** A regex script or another extension may reword a message. After this many in a row are missing, the history has ended. */
const MISSING_IN_A_ROW = 3;
/** A shorter message can stand anywhere by chance, so it counts only close before the next one. */
const DISTINCTIVE_LENGTH = 24;
const CLOSE = 200;

/** Finds the chat's messages in a prompt. `messages` are newest first, and are read only as far as the prompt holds them. */
export function locateHistory(
  text: string,
  messages: Iterable<{ index: number; text: string }>,
  parts: readonly PromptPart[],
): PartSpan[] {
  const history: PartSpan[] = [];
  let newerAt = text.length;
  let missing = 0;
  for (const message of messages) {
    const literal = maxBy(literalsOf(message.text), 'length');
    if (!literal) continue;
    const start =
      history.length === 0 ? lastOutside(parts, text, literal) : text.lastIndexOf(literal, newerAt - literal.length);
    const end = start + literal.length;
    const isByChance = literal.length < DISTINCTIVE_LENGTH && history.length > 0 && newerAt - end > CLOSE;
    if (start < 0 || end > newerAt || isByChance) {
      if (++missing === MISSING_IN_A_ROW) break;
      continue;
    }
    const name = String(message.index);
    history.push({ part: { kind: 'message', id: `message ${name}`, name, source: message.text }, start, end });
    newerAt = start;
    missing = 0;
  }
  return history.reverse();
}

/** The stretches of a part that stand in the prompt word for word. */
export const literalsOfPart = ({ source, expanded }: PromptPart): string[] =>
  expanded === undefined ? literalsOf(source) : [expanded.trim()];

/** Finds the newest message, whose words may come again in the lore that it triggered or in the instructions after it. */
function lastOutside(parts: readonly PromptPart[], text: string, message: string): number {
  const quoting = parts.flatMap(literalsOfPart).filter((literal) => literal !== message && literal.includes(message));
  const blanked = quoting.reduce((rest, literal) => rest.replaceAll(literal, '\0'.repeat(literal.length)), text);
  return blanked.lastIndexOf(message);
}
