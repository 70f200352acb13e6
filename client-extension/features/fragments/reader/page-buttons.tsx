import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import './reader.css';

/** `page` counts from 1. Nothing is shown while there is only one. */
export function PageButtons({ page, pages, onChange }: { page: number; pages: number; onChange(page: number): void }) {
  if (pages <= 1) return null;
  return (
    <nav class="rf-row" aria-label={t`Pages`}>
      <Button repeatable disabled={page <= 1} onClick={() => onChange(page - 1)}>{t`Previous page`}</Button>
      <span class="rf-hint rf-grow rf-page-number">{t`Page ${page} of ${pages}`}</span>
      <Button repeatable disabled={page >= pages} onClick={() => onChange(page + 1)}>{t`Next page`}</Button>
    </nav>
  );
}
