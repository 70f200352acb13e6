import { once } from 'lodash-es';
import type { EnglishMatcher } from '../../../shared/engine/forgiving/english-matcher';
import type { Message } from '../../../shared/lore/message';
import { warnOnce } from '../../host/page/toasts';
import { setting } from '../../host/settings';
import { t } from '../../host/translate';
import { withTimeout } from './with-timeout';

/** The user's choice of how keys match. */
export interface KeyMatching {
  readonly forgiving: boolean;
  /** The books that match the other way, by `BookLabel` id. */
  readonly except: readonly string[];
}

/** How long the first message waits for a word list that is still on its way. Later ones do not wait. */
const WORD_LIST_MS = 250;
/** How far back a chat is read for the names of its speakers. */
const SPEAKER_DEPTH = 50;

export const keyMatching = () =>
  setting('keyMatching', (stored): KeyMatching => {
    const { forgiving, except } = Object(stored);
    return { forgiving: forgiving === true, except: Array.isArray(except) ? except.map(String) : [] };
  });

export const isForgiving = ({ forgiving, except }: KeyMatching, book: string): boolean =>
  forgiving !== except.includes(book);

export const anyForgiving = ({ forgiving, except }: KeyMatching): boolean => forgiving || except.length > 0;

/** The choice with one book set to match this way or, without `book`, all of them. */
export function withMatching(choice: KeyMatching, forgiving: boolean, book?: string): KeyMatching {
  if (book === undefined) return { forgiving, except: [] };
  const others = choice.except.filter((other) => other !== book);
  return { ...choice, except: forgiving === choice.forgiving ? others : [...others, book] };
}

let Matcher: typeof EnglishMatcher | undefined;
let waited = false;

export const loadWordList = once(async (): Promise<void> => {
  try {
    Matcher = (await import('../../../shared/engine/forgiving/english-matcher')).EnglishMatcher;
  } catch (cause) {
    // A browser remembers a failed import until the page is loaded again.
    throw new Error(t`The word list for forgiving matching could not be loaded. Reload the page.`, { cause });
  }
});

/** For a scan's input. It is `undefined` while every book is exact, and until the word list has loaded. */
export function forgivingFor(messages: readonly Message[], choice = keyMatching().peek()): EnglishMatcher | undefined {
  if (!Matcher || !anyForgiving(choice)) return undefined;
  const speakers = new Set(messages.slice(-SPEAKER_DEPTH).map(({ name }) => String(name)));
  return new Matcher(({ id }) => isForgiving(choice, id), [...speakers]);
}

/** Loads the word list if a book needs it. A failure is left for the next message to report. */
export async function wordListSettled(): Promise<void> {
  if (anyForgiving(keyMatching().peek())) await loadWordList().catch(() => {});
}

/** Called before a message's scan, which matches exactly if the word list is missing. */
export async function awaitWordList(): Promise<void> {
  if (Matcher || !anyForgiving(keyMatching().peek())) return;
  if (!waited) await withTimeout(WORD_LIST_MS, wordListSettled);
  waited = true;
  if (Matcher) return;
  warnOnce(
    'word-list',
    t`Keys were matched exactly, as the word list for forgiving matching has not loaded. If this lasts, reload the page.`,
  );
}
