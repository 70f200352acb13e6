// The server lists no files, so what a page left behind when it stopped in mid-write is found by its possible names.
import { range } from 'lodash-es';
import type { AccountFiles } from '../../host/files';
import { claimFile, dataFile, INDEX_FILE, keptTerms, manifestFile, markerFile } from './file-names';
import { dataFilesOf, type Manifest, namesOf } from './manifest';

/** A page that lost its term may have gone on writing after the next one looked, so earlier terms are searched again. */
const TERMS_SEARCHED_AGAIN = 3;
const DATA_FILES_PER_SEARCH = 4;
/** How far ahead names are kept from Clean-Up. */
const UPCOMING = { terms: 6, filesInThisTerm: 48, filesInLaterTerms: 16 };

const termFiles = (term: number) => [claimFile(term), markerFile(term), manifestFile(term)];
const dataFiles = (term: number, from: number, count: number) =>
  range(from, from + count).map((n) => dataFile(term, n));

export function namesInUse({ term, contents }: Pick<Manifest, 'term' | 'contents'>): string[] {
  return [INDEX_FILE, manifestFile(term), ...keptTerms(term).map(markerFile), ...namesOf(dataFilesOf(contents))];
}

/** The files of the terms before `term` that the manifest, which `term` takes over, may not know of. */
export async function findLeftovers(files: AccountFiles, manifest: Manifest, term: number): Promise<string[]> {
  const progress = [manifest, ...manifest.earlier];
  const firstKnown = (manifest.earlier.at(-1) ?? manifest).term;
  const terms = range(Math.max(1, firstKnown, manifest.term - TERMS_SEARCHED_AGAIN), term, 1);
  let names = [...terms.flatMap(termFiles), ...keptTerms(manifest.term).map(markerFile)];
  let searches = terms.map((old) => ({ old, from: progress.find((known) => known.term === old)?.files ?? 0 }));
  const leftovers: string[] = [];
  while (searches.length > 0) {
    const next = searches.flatMap(({ old, from }) => dataFiles(old, from, DATA_FILES_PER_SEARCH));
    leftovers.push(...(await files.existing([...names, ...next])));
    names = [];
    // A term writes its data files in order, so the first gap is their end.
    searches = searches
      .map(({ old, from }) => ({ old, from: from + DATA_FILES_PER_SEARCH }))
      .filter(({ old, from }) => leftovers.includes(dataFile(old, from - 1)));
  }
  return leftovers;
}

/** The files that may exist now, and those that the next writes may add. */
export function namesToProtect(manifest: Manifest, latestTerm: number): [needed: string[], upcoming: string[]] {
  const begunSince = range(manifest.term + 1, latestTerm + 1, 1);
  const later = range(manifest.term + 1, latestTerm + 1 + UPCOMING.terms);
  return [
    [...namesInUse(manifest), ...manifest.garbage, ...begunSince.flatMap(termFiles)],
    [
      ...dataFiles(manifest.term, manifest.files, UPCOMING.filesInThisTerm),
      ...later.flatMap((term) => [...termFiles(term), ...dataFiles(term, 0, UPCOMING.filesInLaterTerms)]),
    ],
  ];
}
