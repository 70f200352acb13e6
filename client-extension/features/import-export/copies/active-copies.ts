import { difference, memoize, union } from 'lodash-es';
import { isCopy } from '../../../../shared/copies/is-copy';
import type { BookSummary } from '../../../../shared/lore/book';
import type { App } from '../../../app';
import { warnUntil } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { nativeBooksOfChat } from '../../../library/campaign-from-chat';
import type { Library } from '../../../library/library';
import { linkedEntries } from '../../../library/linked-book';

/** A library book, and the name of a World Info file with much the same entries. */
export interface CopyAndFile {
  readonly copy: BookSummary;
  readonly file: string;
}

/** Every library book of the open chat, with every World Info file that is active beside it. */
async function candidates({ activeBooks }: Library): Promise<CopyAndFile[]> {
  const active = activeBooks.peek();
  const stored = active.filter(({ link }) => link === null);
  if (stored.length === 0) return [];
  const ofHost = (await nativeBooksOfChat()).map(({ book }) => book);
  const linked = active.flatMap(({ link, keepsScope }) => (link === null || keepsScope ? [] : link));
  const files = difference(union(ofHost, linked), ...stored.map(({ replaces = [] }) => replaces));
  return stored.flatMap((copy) => files.map((file) => ({ copy, file })));
}

async function copiesAmong(library: Library, pairs: readonly CopyAndFile[]): Promise<CopyAndFile[]> {
  const entriesOf = memoize(linkedEntries);
  const found: CopyAndFile[] = [];
  for (const pair of pairs) {
    const book = (await library.open(pair.copy.uuid)).peek();
    if (isCopy(book, { name: pair.file, entries: await entriesOf(pair.file) })) found.push(pair);
  }
  return found;
}

export async function activeCopies(library: Library): Promise<CopyAndFile[]> {
  return copiesAmong(library, await candidates(library));
}

export const bothActive = ({ copy, file }: CopyAndFile): string =>
  t`The library book “${copy.name}” and the World Info file “${file}” are copies of each other, and both are active. An entry that differs is sent twice.`;

const checked = new Set<string>();

/** Tells of each pair once while the page is open. */
export async function tellOfActiveCopies({ library, windowLocation }: App): Promise<void> {
  const nameOf = ({ copy, file }: CopyAndFile) => `${copy.uuid} ${file}`;
  const unchecked = (await candidates(library)).filter((pair) => !checked.has(nameOf(pair)));
  for (const pair of unchecked) checked.add(nameOf(pair));
  const openWindow = () => {
    windowLocation.value = { tab: 'campaigns' };
  };
  for (const { copy, file } of await copiesAmong(library, unchecked)) {
    // The window has a notice of its own, which the toast would cover.
    if (windowLocation.peek()) return;
    const windowOpened = new AbortController();
    warnUntil(
      windowOpened.signal,
      t`The World Info file “${file}” and its copy “${copy.name}” are both active. Open RoleForge to keep one.`,
      openWindow,
    );
    const stopWatching = windowLocation.subscribe((location) => location && windowOpened.abort());
    windowOpened.signal.addEventListener('abort', stopWatching);
  }
}
