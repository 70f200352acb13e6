import type { BookSummary } from '../../../shared/lore/book';
import { t } from '../../host/translate';
import { entriesLabel } from '../../ui/wording/labels';

function describe({ link, keepsScope, entryCount }: BookSummary): string {
  if (link === null) return entriesLabel(entryCount);
  return keepsScope ? t`with its character or persona` : t`linked`;
}

export function BookLabel({ book }: { book: BookSummary }) {
  return (
    <span class="rf-book-label">
      <span class="rf-truncate">{book.name}</span> <span class="rf-hint">{describe(book)}</span>
    </span>
  );
}
