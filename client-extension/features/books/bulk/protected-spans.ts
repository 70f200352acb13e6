import { DECORATOR_BLOCK } from '../../../../shared/engine/decorators/remove-decorators';

/** From `start`, and before `end`. */
export interface ProtectedSpan {
  readonly start: number;
  readonly end: number;
}

const LEGACY_MACRO = /<(?:user|bot|char|charifnotgroup|group)>/gi;

/** Whether a search is for a macro or a decorator, or for a recognisable part of one. */
export function searchesForMacro(find: string): boolean {
  return /\{\{|\}\}|::|@@/.test(find) || find.search(LEGACY_MACRO) >= 0;
}

/** Where a text has macros, nested ones included, and decorator lines. Any edit would stop them from working. */
export function protectedSpans(text: string): ProtectedSpan[] {
  const spans = [...text.matchAll(LEGACY_MACRO), ...text.matchAll(DECORATOR_BLOCK)].map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
  const opened: number[] = [];
  for (const { index, 0: braces } of text.matchAll(/\{\{|\}\}/g)) {
    const start = braces === '}}' ? opened.pop() : undefined;
    if (braces === '{{') opened.push(index);
    else if (start !== undefined) spans.push({ start, end: index + braces.length });
  }
  return spans;
}
