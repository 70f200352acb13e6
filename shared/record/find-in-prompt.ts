import { countBy, sortBy, sumBy } from 'lodash-es';

/** A text to look for in a prompt. */
export interface SoughtText {
  readonly text: string;
  /** Example dialogue, which SillyTavern takes apart into messages without their speakers' names. */
  readonly isExample?: boolean;
  /** An outlet's text, which may stand inside another sought text. */
  readonly mayBeNested?: boolean;
}

/** Spans that SillyTavern or a template extension may still replace after an entry has been placed. */
const PLACEHOLDER = /\{\{[^{}]*\}\}|<%.*?%>|<(?:user|bot|char|charifnotgroup|group)>|\\(?=[{}])/gis;
const EXAMPLE_MARKUP = /<START>|^[^:\n]{1,60}:/gim;

/** What a character of the prompt has been attributed to. 0 is nothing yet. */
const MESSAGE = 1;
const SOUGHT = 2;

/** SillyTavern trims texts, drops carriage returns and may collapse blank lines. */
const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/**
 * The texts that are in the prompt: whole, or else by more than half, sentence by sentence.
 *
 * Each stretch of the prompt is attributed to one text only, longest first, and the chat's messages take part. So words
 * that merely stand in a message, or inside a longer entry, are not mistaken for an entry. Of two equal texts, the
 * earlier in `sought` is found first. `messages` are newest first, and are read only as far as the prompt holds them.
 */
export function findInPrompt<Sought extends SoughtText>(
  rawPrompt: string,
  sought: readonly Sought[],
  messages: Iterable<string>,
): Set<Sought> {
  const prompt = squeezed(rawPrompt);
  const owners = new Uint8Array(prompt.length);
  /** Attributes up to `times` free occurrences of a text to `owner`, and returns whether there was one. With no `owner`, it only looks outside the messages. */
  const claim = (text: string, owner: number | undefined, times = 1): boolean => {
    let claimed = 0;
    for (let at = prompt.indexOf(text); at !== -1; at = prompt.indexOf(text, at + 1)) {
      const stretch = owners.subarray(at, at + text.length);
      if (stretch.includes(MESSAGE) || (owner && stretch.includes(SOUGHT))) continue;
      if (owner) stretch.fill(owner);
      if (++claimed === times) break;
    }
    return claimed > 0;
  };

  const wholes = sought.map(({ text }) => squeezed(text));
  const pieces = new Map(sought.map((one, at) => [one, ownPieces(piecesOf(one, prompt), wholes, at)]));
  const allPieces = [...pieces].flatMap(([of, texts]) => texts.map((text) => ({ text, of, times: 1 })));
  const pieceTexts = new Set(allPieces.map(({ text }) => text));
  const quoting = historyIn(prompt, messages).filter((message) => allPieces.some(({ text }) => message.includes(text)));
  // A prompt may repeat a message, so a message takes every occurrence, unless one of them could be an entry's.
  const history = Object.entries(countBy(quoting)).map(([text, count]) => ({
    text,
    of: undefined,
    times: pieceTexts.has(text) ? count : Infinity,
  }));

  const foundLength = new Map<Sought, number>();
  for (const { text, of, times } of sortBy([...history, ...allPieces], ({ text }) => -text.length)) {
    if (!of) claim(text, MESSAGE, times);
    else if (claim(text, SOUGHT) || (of.mayBeNested && text === squeezed(of.text) && claim(text, undefined))) {
      foundLength.set(of, (foundLength.get(of) ?? 0) + text.length);
    }
  }
  return new Set(sought.filter((one) => 2 * (foundLength.get(one) ?? 0) > sumBy(pieces.get(one), 'length')));
}

/** Whether a text has words of its own to look for, and not only placeholders. */
export const isSearchable = (text: string): boolean => text.replace(PLACEHOLDER, '').trim() !== '';

function piecesOf({ text, isExample }: SoughtText, prompt: string): string[] {
  const whole = squeezed(text);
  if (!isExample && whole !== '' && prompt.includes(whole)) return [whole];
  return (isExample ? text.replace(EXAMPLE_MARKUP, '\n') : text)
    .replace(PLACEHOLDER, '\n')
    .split(/\n|(?<=[.!?。])\s/)
    .flatMap((piece) => squeezed(piece) || []);
}

/** A sentence that several texts have does not tell which of them arrived, so each is judged by its own, if it has any. */
function ownPieces(pieces: string[], wholes: readonly string[], ownAt: number): string[] {
  const own =
    pieces.length === 1
      ? pieces
      : pieces.filter((piece) => !wholes.some((whole, at) => at !== ownAt && whole.includes(piece)));
  return own.length > 0 ? own : pieces;
}

/** The messages that are in the prompt. One that is missing may only have been reworded; two in a row end the history. */
function historyIn(prompt: string, messages: Iterable<string>): string[] {
  const history: string[] = [];
  let missing = 0;
  // Each message stands just before the newer one, so searching back from there reads the prompt only once.
  let newerAt = prompt.length;
  for (const message of messages) {
    const text = squeezed(message);
    if (text === '') continue;
    const nearby = prompt.lastIndexOf(text, newerAt);
    const at = nearby === -1 ? prompt.lastIndexOf(text) : nearby;
    if (at === -1 && ++missing === 2) break;
    if (at === -1) continue;
    history.push(text);
    newerAt = at;
    missing = 0;
  }
  return history;
}
