import { routes } from '../../../shared/contract/routes';
import { EXPORT_FORMATS, type ExportFormat, FORMAT_NAMES } from '../../../shared/formats/format';
import type { BookSummary } from '../../../shared/lore/book';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { nativeNameOf } from '../../library/book-id';
import { Button } from '../../ui/controls/button';
import { openDialog } from '../../ui/dialogs/dialog';
import { saveDownload } from '../../ui/dialogs/files';
import { ErrorNotice } from '../../ui/display/notice';
import { useTask } from '../../ui/hooks/use-task';
import { withJobDialog } from '../../ui/jobs/job-dialog';

export function openExport(app: App, book: BookSummary): void {
  const content = (close: () => void) => (
    <ul class="rf-list">
      {EXPORT_FORMATS.map((format) => (
        <FormatRow key={format} {...{ app, book, format, close }} />
      ))}
    </ul>
  );
  openDialog({ title: t`Export “${book.name}”`, size: 'small', content });
}

function FormatRow(props: { app: App; book: BookSummary; format: ExportFormat; close(): void }) {
  const { app, book, format, close } = props;
  const task = useTask();
  const fromLibrary = () =>
    withJobDialog(app.backend, { title: t`Exporting “${book.name}”` }, (job) =>
      app.backend.call(routes.exportBook, { params: { uuid: book.uuid }, query: { format } }, job),
    );
  const save = async () => {
    const nativeName = nativeNameOf(book.uuid);
    saveDownload(
      nativeName === undefined
        ? await fromLibrary()
        : await (await import('./export-native-book')).exportNativeBook(app.library, nativeName, format),
    );
    close();
  };
  const purposes: Record<ExportFormat, string> = {
    sillytavern: t`For SillyTavern itself, and for sharing.`,
    roleforge: t`Keeps every setting, and the rule set.`,
    lorebook_v3: t`For other apps that read character cards.`,
    csv: t`For a spreadsheet. It imports again.`,
  };
  const name = FORMAT_NAMES[format];
  return (
    <li>
      <div class="rf-row">
        <div class="rf-grow">
          <strong>{name}</strong>
          <p class="rf-hint">{purposes[format]}</p>
        </div>
        <Button icon="fa-download" aria-label={t`Save as ${name}`} busy={task.busy} onClick={() => task.run(save)}>
          {t`Save`}
        </Button>
      </div>
      <ErrorNotice error={task.error} />
    </li>
  );
}
