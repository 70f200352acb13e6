import { isEditedSinceReading } from '../../../../shared/fragments/fragment';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { pickFiles } from '../../../ui/dialogs/files';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { FragmentProps } from '../fragment-store';
import { describeLeftOutPages } from './describe-pages';
import { pagesLeftOut } from './pdf-text';
import { resumeUpload } from './uploads';

/** Offers to caption a PDF's picture pages after its upload. The stored file is sealed, so the user picks it again. */
export function LeftOutPages({ store, fragment, onStart }: FragmentProps & { onStart(): void }) {
  const task = useTask();
  const { original } = fragment;
  if (!original?.pagesWithoutText?.length) return null;
  const pages = pagesLeftOut(original.pagesWithoutText);
  // Reading the file again would undo the author's edits.
  if (isEditedSinceReading(fragment)) return <Notice>{pages}</Notice>;

  const caption = async () => {
    const [file] = await pickFiles();
    if (!file) return;
    if (file.size !== original.size) throw new Error(t`That is another file. Choose ${original.filename}.`);
    onStart();
    resumeUpload(store, fragment, file, describeLeftOutPages(fragment));
  };
  return (
    <>
      <Notice actions={<Button onClick={() => task.run(caption)}>{t`Choose the PDF`}</Button>}>
        {pages} {t`To add captions, choose ${original.filename} again.`}
      </Notice>
      <ErrorNotice error={task.error} />
    </>
  );
}
