import { sortBy } from 'lodash-es';
import { type Position, parsePosition } from '../lore/position';
import { findInPrompt, isSearchable } from './find-in-prompt';
import type { Unplaced } from './record';

type Place = Position['place'];

/** An entry's or an addition's text, as it was handed to SillyTavern to place. */
export interface HandedText {
  readonly text: string;
  /** An `insertion_position`. */
  readonly position: string;
  readonly outletName?: string;
}

/** How the user's settings make SillyTavern lay out a prompt. */
export interface PromptLayout {
  /** The setting that keeps every text at this place out of the prompt, if there is one. */
  closedBy(place: Place): Unplaced | undefined;
  /** Whether SillyTavern drops this text from among the example messages, as none of its lines names a speaker. */
  dropsAsExample(text: string): boolean;
  /** The text as the user's World Info regex scripts leave it. */
  afterRegex(text: string, position: Position): string;
}

/** A prompt that was sent, with the texts of the chat's messages, newest first. */
export interface SentPrompt {
  readonly text: string;
  readonly messages: Iterable<string>;
}

const isExamplePlace = (place: Place | undefined) => place === 'beforeExamples' || place === 'afterExamples';

/**
 * For each text, why it did not reach the model, or `undefined` if it did. The prompt decides that, and the layout only
 * names the reason. Without a prompt, as in a preview, the result is what the layout alone foretells.
 */
export function findUnplaced(
  handed: readonly HandedText[],
  layout: PromptLayout,
  sent?: SentPrompt,
): (Unplaced | undefined)[] {
  const sought = handed.map((one) => {
    const position = parsePosition(one.position);
    const place = position?.place;
    const text = position ? layout.afterRegex(one.text, position) : one.text;
    const foretold = foretell(one, place, text, layout);
    return { text, place, foretold, isExample: isExamplePlace(place), mayBeNested: place === 'outlet' && !foretold };
  });
  if (!sent || sought.length === 0) return sought.map(({ foretold }) => foretold);

  // Where two texts are equal and the prompt has one, it is taken for the one that was likelier to get in.
  const likeliestFirst = sortBy(sought, [({ foretold }) => foretold !== undefined, 'mayBeNested', 'isExample']);
  // The chat's messages are left out together with the entries that stand among them.
  const messages = layout.closedBy('depth') ? [] : sent.messages;
  const found = findInPrompt(sent.text, likeliestFirst, messages);
  return sought.map((one) => {
    if (found.has(one)) return undefined;
    return one.foretold ?? (isSearchable(one.text) ? usualReason(one.place) : undefined);
  });
}

function foretell(
  { text, outletName }: HandedText,
  place: Place | undefined,
  afterRegex: string,
  layout: PromptLayout,
): Unplaced | undefined {
  if (text.trim() === '') return 'empty';
  if (place === undefined) return 'no-position';
  if (afterRegex.trim() === '') return 'regex';
  if (place === 'outlet' && !outletName) return 'no-outlet-name';
  const isProse = isExamplePlace(place) && layout.dropsAsExample(afterRegex);
  return layout.closedBy(place) ?? (isProse ? 'examples-prose' : undefined);
}

/** The reason for a text that is missing although no setting rules it out. */
function usualReason(place: Place | undefined): Unplaced {
  if (place === 'outlet') return 'outlet-unused';
  return isExamplePlace(place) ? 'examples-cut' : 'missing';
}
