/** How a chat's anchors differ from an earlier list of them. */
export interface AnchorDiff {
  /** How many at the start are the same. */
  readonly kept: number;
  /** Of those, since another tab may have stored a different list meanwhile. */
  readonly checksum: number;
  readonly added: readonly string[];
}

export function diffAnchors(before: readonly string[], now: readonly string[]): AnchorDiff {
  const firstChanged = now.findIndex((anchor, at) => anchor !== before[at]);
  const kept = firstChanged < 0 ? now.length : firstChanged;
  return { kept, checksum: checksumOf(now.slice(0, kept)), added: now.slice(kept) };
}

/** The list as it is now, or `undefined` if the news was made against another one. */
export function applyAnchorDiff(
  before: readonly string[],
  { kept, checksum, added }: AnchorDiff,
): string[] | undefined {
  const start = before.slice(0, kept);
  return start.length === kept && checksumOf(start) === checksum ? [...start, ...added] : undefined;
}

/** 32-bit FNV-1a. */
function checksumOf(anchors: readonly string[]): number {
  const text = anchors.join();
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193) >>> 0;
  return sum;
}
