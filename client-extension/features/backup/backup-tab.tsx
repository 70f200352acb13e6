import type { App } from '../../app';
import { SlotViews } from '../../ui/slots/slot-views';
import { Backup } from './backup';

/** The "Trash & backup" tab. The trash joins it through `slots.backupSections`. */
export function BackupTab({ app: { backend, library, slots } }: { app: App }) {
  const readable = library.loadError.value === undefined;
  return (
    <div class="rf-page">
      <Backup backend={backend} readable={readable} />
      {readable && <SlotViews slot={slots.backupSections} props={{}} />}
    </div>
  );
}
