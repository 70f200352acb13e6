// The names of the library's files. A *term* is the time during which one page is the library's only writer.

/** Terms are numbered from 1 and stay below two to this power. */
const TERM_BITS = 24;

/** A second list of the snapshots and uploads, and the term from which to look for the latest. */
export const INDEX_FILE = 'roleforge-index.bin';

/** Names a data file that a browser found damaged. One that reads its cached copy would never notice. */
export const DAMAGE_REPORT_FILE = 'roleforge-damaged.bin';

/** Holds the id of the last page that asked for the term. */
export const claimFile = (term: number): string => `roleforge-${term}-claim.bin`;
/** Its existence says that the term has begun, and so that every earlier one has ended. */
export const markerFile = (term: number): string => `roleforge-${term}-begun.bin`;
export const manifestFile = (term: number): string => `roleforge-${term}-manifest.bin`;
/** A data file never changes, and its name is never used again. */
export const dataFile = (term: number, number: number): string => `roleforge-${term}-${number}.bin`;

const POWERS = Array.from({ length: TERM_BITS }, (_, bit) => 2 ** bit);

/** The terms whose markers stay while this is the latest: itself, rounded down to each power of two. */
export function keptTerms(latest: number): number[] {
  return [...new Set(POWERS.map((power) => latest - (latest % power)))].filter(Boolean);
}

/** Ascending. However many terms have followed `term`, one of these is among the `keptTerms` of the latest. */
export function termsToProbe(term: number): number[] {
  return [...new Set(POWERS.map((power) => term - (term % power) + power))];
}
