import type { BookSummary } from '../../../shared/lore/book';
import { t } from '../../host/translate';
import { entriesLabel } from '../../ui/wording/labels';

export function BookLabel({ book }: { book: BookSummary }) {
  return (
    <span class="rf-book-label">
      <span class="rf-truncate">{book.name}</span>{' '}
      <span class="rf-hint">{book.link === null ? entriesLabel(book.entryCount) : t`linked`}</span>
    </span>
  );
}
