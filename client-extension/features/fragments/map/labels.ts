import type { Point, Size } from './viewport';

const LONGEST = 24;
const LINE_HEIGHT = 14;
const CHARACTER_WIDTH = 6.4;

export interface Labelled extends Point {
  readonly id: string;
  readonly label: string;
}

export function shortLabel(label: string): string {
  const characters = [...label];
  return characters.length > LONGEST ? `${characters.slice(0, LONGEST - 1).join('')}…` : label;
}

/** The ids whose labels can be shown without overlap. Give the most important first; zooming in makes room for more. */
export function legibleLabels(candidates: readonly Labelled[], size: Size): Set<string> {
  const taken: (Labelled & { reach: number })[] = [];
  for (const candidate of candidates) {
    const { x, y, label } = candidate;
    if (x < 0 || y < 0 || x > size.width || y > size.height) continue;
    const reach = (Math.min(label.length, LONGEST) * CHARACTER_WIDTH) / 2 + 4;
    const overlaps = (other: (typeof taken)[number]) =>
      Math.abs(other.y - y) < LINE_HEIGHT && Math.abs(other.x - x) < other.reach + reach;
    if (!taken.some(overlaps)) taken.push({ ...candidate, reach });
  }
  return new Set(taken.map(({ id }) => id));
}
