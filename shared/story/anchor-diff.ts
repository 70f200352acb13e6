import { checksumOf } from '../text/checksum';

/** How a chat's anchors differ from an earlier list of them. */
export interface AnchorDiff {
  /** How many anchors at the start are unchanged. */
  readonly kept: number;
  /** A checksum of the kept anchors, since another tab may have stored a different list meanwhile. */
  readonly checksum: number;
  readonly added: readonly string[];
}

export function diffAnchors(before: readonly string[], now: readonly string[]): AnchorDiff {
  const firstChanged = now.findIndex((anchor, at) => anchor !== before[at]);
  const kept = firstChanged < 0 ? now.length : firstChanged;
  return { kept, checksum: checksumOf(now.slice(0, kept).join()), added: now.slice(kept) };
}

/** The new list, or `undefined` if the diff was made against a different list. */
export function applyAnchorDiff(
  before: readonly string[],
  { kept, checksum, added }: AnchorDiff,
): string[] | undefined {
  const start = before.slice(0, kept);
  return start.length === kept && checksumOf(start.join()) === checksum ? [...start, ...added] : undefined;
}
