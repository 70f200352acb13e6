import type { Point, Size } from './viewport';

const LONGEST = 24;
const LINE_HEIGHT = 16;
const CHARACTER_WIDTH = 6.4;

/** A node, in pixels. */
export interface Dot extends Point {
  readonly id: string;
  readonly radius: number;
  readonly label: string;
  /** A minor dot's label gives way to every dot, and the dot itself may be covered by a label that is not minor. */
  readonly minor: boolean;
}

/** By its centre, and half its width and height. */
interface Box extends Point {
  readonly across: number;
  readonly down: number;
}

const overlap = (one: Box, other: Box) =>
  Math.abs(one.x - other.x) < one.across + other.across && Math.abs(one.y - other.y) < one.down + other.down;

/** From a dot's centre to the middle of its label. */
export const labelOffset = (radius: number) => radius + 1 + LINE_HEIGHT / 2;

export function shortLabel(label: string): string {
  const characters = [...label];
  return characters.length > LONGEST ? `${characters.slice(0, LONGEST - 1).join('')}…` : label;
}

/** The ids whose labels cover nothing and are not cut off. Give the most important first; zooming in makes room. */
export function legibleLabels(dots: readonly Dot[], size: Size): Set<string> {
  const inSight = dots.filter(({ x, y }) => x > 0 && y > 0 && x < size.width && y < size.height);
  const bodies = inSight.map((dot) => ({ ...dot, across: dot.radius, down: dot.radius }));
  const taken: (Box & { id: string })[] = [];
  for (const { id, x, y, radius, label, minor } of inSight) {
    const across = (Math.min(label.length, LONGEST) * CHARACTER_WIDTH) / 2 + 2;
    const box = { id, x, y: y + labelOffset(radius), across, down: LINE_HEIGHT / 2 };
    const cutOff = minor && (x < across || x > size.width - across);
    if (cutOff || taken.some((other) => overlap(box, other))) continue;
    if (!bodies.some((body) => (minor || !body.minor) && overlap(box, body))) taken.push(box);
  }
  return new Set(taken.map(({ id }) => id));
}
