import { memoryText, type Present } from './memory-text';
import type { IndexedPassage } from './story-index';

/** Passages that fit a budget, in the order of their rank, with their text for the prompt. */
export interface Fitted {
  readonly passages: readonly IndexedPassage[];
  readonly text: string;
  readonly tokens: number;
}

export const NOTHING: Fitted = { passages: [], text: '', tokens: 0 };

/** Words, numbers and marks. Tokens follow them more closely than they follow a text's length. */
const pieces = (text: string): number => text.match(/[a-z]{1,10}|\d{1,3}|[.!?]*\n+|\S/gi)?.length ?? 0;

/** The filling ends after this many passages have proved too long. */
const MAX_SKIPPED = 24;
/** The share of the budget that is aimed at, so that one count is usually enough. */
const AIM = 0.985;
/** A text that was cut short by its estimate, and fills less than this share, is filled again. */
const WELL_FILLED = 0.9;

/** Fills token budgets with passages. A count is a request, so it estimates first, and learns from each count. */
export class BudgetFitter {
  #tokensPerPiece = 1;

  /**
   * Takes the candidates that fit, best first. With `countTokens` the result is sure to fit; without, it is estimated to.
   * `candidates` may be called several times.
   */
  async fit(
    candidates: () => Iterable<IndexedPassage>,
    now: Present,
    budget: number,
    countTokens?: (text: string) => Promise<number>,
  ): Promise<Fitted> {
    let room = (budget * AIM) / this.#tokensPerPiece;
    for (let round = 0; ; round++) {
      const { passages, isFull } = fill(candidates(), now, room);
      const text = memoryText(passages, now);
      const size = pieces(text);
      if (size === 0) return NOTHING;
      if (!countTokens) return { passages, text, tokens: Math.ceil(size * this.#tokensPerPiece) };
      const tokens = await countTokens(text);
      if (tokens > 0) this.#tokensPerPiece = tokens / size;
      const hasRoom = round === 0 && isFull && (room * this.#tokensPerPiece) / budget < WELL_FILLED;
      if (tokens <= budget && !hasRoom) return { passages, text, tokens };
      room = Math.min(tokens > budget ? size - 1 : Number.POSITIVE_INFINITY, (budget * AIM) / this.#tokensPerPiece);
    }
  }
}

/** What is left of a text must be this share of it at least, and shorter by more than a heading that it may gain. */
const REST = { share: 0.75, shorterBy: 16 };

/** The fitted passages without a few, which needs no count. `undefined` if the room that they leave is worth filling again. */
export function withoutFew(
  fitted: Fitted,
  isOut: (passage: IndexedPassage) => boolean,
  now: Present,
): Fitted | undefined {
  const passages = fitted.passages.filter((passage) => !isOut(passage));
  const text = memoryText(passages, now);
  const [before, after] = [pieces(fitted.text), pieces(text)];
  if (after < before * REST.share || after > before - REST.shorterBy) return undefined;
  return { passages, text, tokens: Math.ceil((fitted.tokens * after) / before) };
}

/** The pieces that stand around the passages' own texts: speakers, times and the brackets. */
function labelPieces(passages: readonly IndexedPassage[], now: Present): number {
  const withoutText = passages.map((one) => ({ ...one, text: '' }));
  return pieces(memoryText(withoutText, now));
}

function fill(candidates: Iterable<IndexedPassage>, now: Present, room: number) {
  const passages: IndexedPassage[] = [];
  let textPieces = 0;
  let labelsAtMost = 0;
  let skipped = 0;
  for (const passage of candidates) {
    const own = pieces(passage.text);
    // Laying out all the labels for each candidate would take quadratic time, so a bound serves until room is short.
    let labels = labelsAtMost + labelPieces([passage], now);
    if (textPieces + own + labels > room && textPieces + own <= room) labels = labelPieces([...passages, passage], now);
    if (textPieces + own + labels <= room) {
      passages.push(passage);
      textPieces += own;
      labelsAtMost = labels;
    } else if (++skipped === MAX_SKIPPED) break;
  }
  return { passages, isFull: skipped > 0 };
}
