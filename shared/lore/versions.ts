// When an entry's history gets a new version, in library books and native ones alike.

/** How long autosaves share one version. It counts from the first save, so that steady typing still adds versions. */
export const BURST_MS = 2 * 60_000;
const LARGE_DELETION_CHARACTERS = 80;

/** Whether a stretch of text was deleted or typed over, which the user may want back even in mid-burst. */
export function losesText(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let kept = 0;
  while (kept < shorter && before[kept] === after[kept]) kept++;
  for (let fromEnd = 1; kept < shorter && before.at(-fromEnd) === after.at(-fromEnd); fromEnd++) kept++;
  return before.length - kept >= LARGE_DELETION_CHARACTERS;
}
