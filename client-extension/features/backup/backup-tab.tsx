import type { App } from '../../app';
import { SlotViews } from '../../ui/slots/slot-views';
import { Backup } from './backup';
import { Space } from './space';

/** The "Trash & backup" tab. The trash joins it through `slots.backupSections`. */
export function BackupTab({ app: { backend, homes, library, slots } }: { app: App }) {
  const readable = library.loadError.value === undefined;
  return (
    <div class="rf-page">
      <Backup backend={backend} readable={readable} />
      {readable && <Space backend={backend} homes={homes} />}
      {readable && <SlotViews slot={slots.backupSections} props={{}} />}
    </div>
  );
}
