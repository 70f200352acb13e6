import { parseDecorators } from '../../engine/decorators/parse-decorators';
import { msg, type Translatable } from '../../errors/message';
import type { BookContent } from '../../lore/book';
import type { Entry } from '../../lore/entry';

const CANNOT_FIRE = msg`No entry has a key, is constant or is vectorized, so nothing in this book will reach the prompt by itself.`;

function hasWayToFire(entry: Entry): boolean {
  const { key, constant, vectorized } = entry;
  return constant || vectorized || key.some(Boolean) || parseDecorators(entry).decorators.activate === true;
}

/** Puts a warning first if no entry can fire. Such a file usually has its keys under a name that no reader knows. */
export function withFiringCheck({ entries }: BookContent, warnings: Translatable[]) {
  const cannotFire = entries.length > 0 && !entries.some(hasWayToFire);
  return { cannotFire, warnings: cannotFire ? [CANNOT_FIRE, ...warnings] : warnings };
}
