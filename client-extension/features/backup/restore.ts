import type { Restored, Snapshot } from '../../../shared/contract/backup-routes';
import { routes } from '../../../shared/contract/routes';
import type { Backend } from '../../backend/backend';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { confirm } from '../../ui/dialogs/ask';
import { pickFiles } from '../../ui/dialogs/files';
import { booksLabel, timeLabel } from '../../ui/wording/labels';

function confirmRestore(title: string, restore: () => Promise<Restored>): Promise<boolean> {
  return confirm({
    title,
    message: t`It replaces the whole library: books, worlds, campaigns and fragments. What is there now is kept as a snapshot, if it can be read. Chats are not touched.`,
    action: t`Restore`,
    danger: true,
    submit: async () => notify('success', t`Restored. The library now has ${booksLabel((await restore()).books)}.`),
  });
}

export async function restoreFromFile(backend: Backend): Promise<void> {
  const [file] = await pickFiles();
  if (file) await confirmRestore(t`Restore ${file.name}?`, () => backend.call(routes.restoreBackup, { body: file }));
}

export async function restoreSnapshot(backend: Backend, { id, takenAt }: Snapshot): Promise<void> {
  const restore = () => backend.call(routes.restoreSnapshot, { params: { id } });
  await confirmRestore(t`Go back to ${timeLabel(takenAt)}?`, restore);
}
