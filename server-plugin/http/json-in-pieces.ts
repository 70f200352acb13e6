import { setImmediate as nextTurn } from 'node:timers/promises';

const PIECE_LENGTH = 64 * 1024;

function* stringPieces(text: string): Generator<string> {
  yield '"';
  for (let at = 0; at < text.length; at += PIECE_LENGTH) {
    // A surrogate pair that is cut here is written as two escapes, which are read as the pair again.
    yield JSON.stringify(text.slice(at, at + PIECE_LENGTH)).slice(1, -1);
  }
  yield '"';
}

/** Below `levels` each value is cut short to `[]`, which keeps the stack shallow, and the body too deep to be accepted. */
function* pieces(value: unknown, levels: number): Generator<string> {
  if (typeof value === 'string' && value.length > PIECE_LENGTH) yield* stringPieces(value);
  // A number that was too large to parse must still be refused, and not arrive as `null`.
  else if (value === Infinity || value === -Infinity) yield `${Math.sign(value)}e999`;
  else if (typeof value !== 'object' || value === null) yield JSON.stringify(value);
  else if (levels === 0) yield '[]';
  else if (Array.isArray(value)) {
    yield '[';
    for (const [index, item] of value.entries()) {
      if (index > 0) yield ',';
      yield* pieces(item, levels - 1);
    }
    yield ']';
  } else {
    yield '{';
    for (const [index, name] of Object.keys(value).entries()) {
      yield `${index > 0 ? ',' : ''}${JSON.stringify(name)}:`;
      yield* pieces((value as Record<string, unknown>)[name], levels - 1);
    }
    yield '}';
  }
}

/** A parsed body as JSON again, a little at a time. Posting it to a worker whole would stall SillyTavern for the copy. */
export async function* jsonInPieces(value: unknown, levels: number): AsyncGenerator<Uint8Array> {
  let text = '';
  for (const piece of pieces(value, levels)) {
    text += piece;
    if (text.length < PIECE_LENGTH) continue;
    yield Buffer.from(text);
    text = '';
    await nextTurn();
  }
  yield Buffer.from(text);
}
