import { escapeMacros } from '../text/escape-macros';
import { writeDay } from './dates';
import { byStoryOrder, type IndexedMessage, type IndexedPassage } from './story-index';

const OPENING = '[Recalled from earlier in the story:';
const CLOSING = ']';
/** Within one day, memories this many messages apart each get their own heading. */
const SCENE_MESSAGES = 20;

/** What a memory's time is told against: the story's last message. */
export type Present = Pick<IndexedMessage, 'order' | 'day'>;

/** A new day is told by its date. A story without dates, or played in one day, is told in messages. */
function heading({ day, order }: IndexedMessage, previous: IndexedMessage | undefined, now: Present): string[] {
  if (day && day !== (previous ?? now).day) return [`(${writeDay(day, previous?.day)})`];
  if (previous && order - previous.order < SCENE_MESSAGES) return [];
  return [`(${now.order - order + 1} messages ago)`];
}

/** The text that goes into the prompt: the passages in story order, each with its speaker, under their times. */
export function memoryText(passages: readonly IndexedPassage[], now: Present): string {
  if (passages.length === 0) return '';
  const lines = passages.toSorted(byStoryOrder).flatMap(({ message, part, text }, at, all) => {
    const previous = all[at - 1];
    if (previous?.message === message) return previous.part === part - 1 ? text : `… ${text}`;
    return [...heading(message, previous?.message, now), `${message.indexed.name}: ${part > 0 ? '… ' : ''}${text}`];
  });
  // SillyTavern may collapse line breaks, and the text must be found again in the built prompt.
  return escapeMacros([OPENING, ...lines, CLOSING].join('\n').replace(/[\r\n]+/g, '\n'));
}
