import type { IndexedBook } from '../indexed-book';
import type { ForgivingMatcher } from '../keys/key-search';
import type { Pause } from '../time-slices';

const SAMPLE_ENTRIES = 150;
const SAMPLE_LENGTH = 600;

/**
 * Matches some of a book's keys against its own texts and drops the results. The first scans then find the book's
 * vocabulary already stemmed and the matcher's code already compiled.
 */
export async function warmUp(matcher: ForgivingMatcher, book: IndexedBook, pause: Pause): Promise<void> {
  for (const candidate of book.candidates().slice(0, SAMPLE_ENTRIES)) {
    const [key = ''] = candidate.entry.key;
    const text = `${key} ${candidate.body}`.slice(0, SAMPLE_LENGTH);
    const texts = [{ origin: { in: 'inject' } as const, text }];
    matcher.mentionedIn([book], [text]);
    matcher.find({ key, candidate, texts, caseSensitive: false, findExactly: () => undefined }, [{ book }]);
    await pause();
  }
}
