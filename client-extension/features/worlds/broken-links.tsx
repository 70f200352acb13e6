import { useState } from 'preact/hooks';
import { translatedList } from '../../../shared/errors/message';
import type { BookSummary } from '../../../shared/lore/book';
import type { App } from '../../app';
import { onWorldInfoListed } from '../../host/lore/files/book-renames';
import { worldInfoNames } from '../../host/lore/files/world-info-files';
import { t } from '../../host/translate';
import { brokenLinks } from '../../library/linked-book';
import { Button, IconButton } from '../../ui/controls/button';
import { SelectField } from '../../ui/controls/fields';
import { askToRemoveLink } from '../../ui/dialogs/remove-link';
import { ErrorNotice, Notice } from '../../ui/display/notice';
import { useAbortableEffect } from '../../ui/hooks/use-abortable-effect';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { useTask } from '../../ui/hooks/use-task';
import { relink } from './renamed-books';
import './broken-links.css';

/** The links that point at nothing: those of the open chat and of the open book, and in the check-up all of them. */
export function BrokenLinks({ app }: { app: App }) {
  const books = app.library.books.value;
  const { value, reload } = useLoaded(() => Promise.all([brokenLinks(books), worldInfoNames()]), [books]);
  useAbortableEffect((signal) => onWorldInfoListed(reload, signal), [reload]);

  const [broken = [], names = []] = value ?? [];
  const location = app.windowLocation.value;
  const active = app.library.activeBooks.value;
  const matters = ({ uuid }: BookSummary) =>
    location?.tab === 'checkup' || location?.book === uuid || active.some((book) => book.uuid === uuid);
  const shown = broken.filter(matters);
  // One at a time, because several would fill a phone's screen.
  const book = shown.find(({ uuid }) => uuid === location?.book) ?? shown[0];
  return book ? (
    <BrokenLink key={book.uuid} {...{ app, book, names }} others={shown.filter((one) => one !== book)} />
  ) : null;
}

interface BrokenLinkProps {
  readonly app: App;
  readonly book: BookSummary;
  readonly others: readonly BookSummary[];
  /** The native books that it can be linked to. */
  readonly names: readonly string[];
}

function BrokenLink({ app, book, others, names }: BrokenLinkProps) {
  const [chosen, setChosen] = useState<string>();
  const task = useTask();
  const options = [{ value: undefined, label: t`Choose a book` }, ...names.map((value) => ({ value, label: value }))];
  const actions = (
    <div class="rf-relink">
      <SelectField label={t`Link “${book.name}” to`} value={chosen} options={options} onChange={setChosen} />
      <Button
        icon="fa-link"
        busy={task.busy}
        disabled={chosen === undefined}
        onClick={() => chosen !== undefined && task.run(() => relink(app, book, chosen))}
      >
        {t`Link`}
      </Button>
      <IconButton
        icon="fa-link-slash"
        label={t`Remove the link`}
        onClick={() => task.run(() => askToRemoveLink(app.backend, book))}
      />
    </div>
  );
  return (
    <>
      <Notice tone="warning" actions={actions}>
        {t`The link to “${book.link ?? book.name}” gives no lore: SillyTavern has no World Info of that name. It was renamed or deleted.`}{' '}
        {others.length > 0 && t`Also broken: ${translatedList(others.map(({ name }) => name))}.`}
      </Notice>
      <ErrorNotice error={task.error} />
    </>
  );
}
