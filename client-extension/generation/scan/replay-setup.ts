import { memoize } from 'lodash-es';
import { copyOfBook } from '../../../shared/checkup/book-copies';
import type { ReplaySetup } from '../../../shared/checkup/replay/scan-replies';
import { countingByRate } from '../../../shared/checkup/replay/token-rate';
import { indexInSlices } from '../../../shared/engine/indexed-book';
import type { ActiveBook } from '../../../shared/engine/scan-input';
import { timeSlices } from '../../../shared/engine/time-slices';
import { anySignal } from '../../host/any-signal';
import { replySpeakers } from '../../host/chat/characters';
import { chatMessages } from '../../host/chat/chat';
import { onChatOpened } from '../../host/chat/chat-events';
import { rebuiltLines } from '../../host/lore/scan-text';
import { t } from '../../host/translate';
import { bookIdOf } from '../../library/book-id';
import type { Library } from '../../library/library';
import { checkupPatternRunner } from '../../patterns/checkup-runner';
import { labelOf } from '../books/library-book';
import type { GenerationService } from '../generation-api';

/**
 * Calls `play` with copies of the open chat and its books, plus the book with the id `extraBook` if it is not active.
 * Opening another chat cancels the replay, because macros would then read that chat.
 */
export async function withReplaySetup<Result>(
  { generation, library }: { readonly generation: GenerationService; readonly library: Library },
  { signal, extraBook }: { readonly signal: AbortSignal; readonly extraBook?: string },
  play: (setup: ReplaySetup) => Promise<Result>,
): Promise<Result> {
  const ended = new AbortController();
  onChatOpened(() => ended.abort(new Error(t`Another chat was opened.`)), ended.signal);
  const pause = timeSlices(anySignal([signal, ended.signal]));
  try {
    const messages = chatMessages().map((message) => ({ ...message }));
    const books: ActiveBook[] = [];
    for (const { book, tier } of await generation.activeBooks())
      books.push({ book: await copyOfBook(book, pause), tier });
    if (extraBook !== undefined && !books.some(({ book }) => bookIdOf(book.label) === extraBook)) {
      const stored = (await library.open(extraBook)).peek();
      const book = await indexInSlices(labelOf(stored), stored.entries, pause);
      books.push({ book, tier: 'global' });
    }

    const { input, ports } = await generation.prepareScan(messages, books);
    return await play({
      messages,
      input: { ...input, readSource: memoize(input.readSource) },
      ports: {
        readVariable: ports.readVariable,
        // Memoized, so that a {{random}} macro gives the same result in both runs of an edit preview.
        expandMacros: memoize(ports.expandMacros),
        countTokens: await countingByRate(books, ports.countTokens),
        findPattern: checkupPatternRunner(),
      },
      linesOf: rebuiltLines,
      speakerOf: replySpeakers(),
      pause,
    });
  } finally {
    ended.abort();
  }
}
