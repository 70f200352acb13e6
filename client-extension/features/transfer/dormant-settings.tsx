import { routes } from '../../../shared/contract/routes';
import type { BookSummary } from '../../../shared/lore/book';
import type { Backend } from '../../backend/backend';
import { t } from '../../host/translate';
import { Button } from '../../ui/button';
import { ErrorNotice, Notice } from '../../ui/notice';
import { useTask } from '../../ui/use-task';

/** What the book's file stated and SillyTavern ignores, in words. */
export function describeDormant({ dormantSettings }: BookSummary): string {
  const { scan_depth, token_budget, recursive_scanning, recursion_limit } = dormantSettings;
  return [
    typeof scan_depth === 'number' && t`scan depth ${scan_depth}`,
    typeof token_budget === 'number' && t`a budget of ${token_budget} tokens`,
    typeof recursive_scanning === 'boolean' && (recursive_scanning ? t`recursion on` : t`recursion off`),
    typeof recursion_limit === 'number' && t`at most ${recursion_limit} rounds of recursion`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function dormantMessage(book: BookSummary): string {
  return t`The file also states ${describeDormant(book)}. SillyTavern ignores that, so your World Info settings hold until you apply it.`;
}

export function applyDormant(backend: Backend, { uuid, dormantSettings }: BookSummary): Promise<unknown> {
  return backend.call(routes.updateBook, { params: { uuid }, body: { settings: dormantSettings } });
}

export function DormantSettings({ backend, book }: { backend: Backend; book: BookSummary }) {
  const task = useTask();
  if (describeDormant(book) === '') return null;
  const apply = (
    <Button busy={task.busy} onClick={() => task.run(() => applyDormant(backend, book))}>{t`Apply`}</Button>
  );
  return (
    <>
      <Notice actions={apply}>{dormantMessage(book)}</Notice>
      <ErrorNotice error={task.error} />
    </>
  );
}
