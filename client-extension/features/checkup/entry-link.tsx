import type { Candidate } from '../../../shared/engine/indexed-book';
import { entryTitle } from '../../../shared/lore/entry';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { bookIdOf } from '../../library/book-id';
import { openEntry } from '../../library/open-entry';
import { spoiledBooks } from '../../ui/display/spoiler-warning';
import './checkup.css';

/** An entry's title, unless it would give away a sealed fragment. */
export function shownTitle({ book, entry }: Candidate): string {
  const isSpoiler = entry.requiredCertainty !== null && !spoiledBooks.value.has(book.label.id);
  return isSpoiler ? t`An entry that waits for a fragment` : entryTitle(entry);
}

/** An entry's title, which opens it in the editor. */
export function EntryLink({ app, candidate }: { readonly app: App; readonly candidate: Candidate }) {
  const { book, entry } = candidate;
  const open = () => openEntry(app, bookIdOf(book.label), entry.uid);
  return (
    <button type="button" class="rf-checkup-link rf-truncate" title={t`Open it in ${book.label.name}`} onClick={open}>
      {shownTitle(candidate)}
    </button>
  );
}
