import type { BookSummary } from '../../../shared/lore/book';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { confirm } from '../../ui/ask';
import { IconButton } from '../../ui/button';
import { openDialog } from '../../ui/dialog';
import { pickFiles } from '../../ui/files';
import { applyDormant, describeDormant, dormantMessage } from './dormant-settings';
import { openExport } from './export-dialog';
import { ImportJob } from './import-job';
import { JobCard } from './job-card';

export function BookTools({ app, book }: { app: App; book: BookSummary }) {
  // A linked book's entries are SillyTavern's to export and replace.
  if (book.link !== null) return null;
  const offerDormant = () =>
    confirm({
      title: t`Apply the file’s settings?`,
      message: dormantMessage(book),
      action: t`Apply`,
      submit: () => applyDormant(app.backend, book),
    });
  return (
    <>
      <IconButton icon="fa-file-export" label={t`Export`} onClick={() => openExport(app.backend, book)} />
      <IconButton icon="fa-file-import" label={t`Update from a file`} onClick={() => updateFromFile(app, book)} />
      {describeDormant(book) !== '' && (
        <IconButton icon="fa-moon" label={t`Settings from the file that are not applied`} onClick={offerDormant} />
      )}
    </>
  );
}

async function updateFromFile(app: App, book: BookSummary): Promise<void> {
  const [file] = await pickFiles();
  if (!file) return;
  const job = new ImportJob(app, file, book.uuid);
  openDialog({ title: t`Update “${book.name}”`, content: (close) => <JobCard app={app} job={job} close={close} /> });
  await job.start();
}
