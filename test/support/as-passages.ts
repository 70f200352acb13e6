const PADDING =
  'And so it was, as it had been before, and as it would be again, for all of them and for each of those who were there, until it was no more';

/** A text that is cut into one passage for each line, so long as there are at most a dozen short lines. */
export const asPassages = (lines: readonly string[]): string =>
  lines.map((line) => `${line} ${PADDING}, ${'and so on '.repeat(3)}and on.`).join('\n\n');
