import type { App } from '../../app';
import { Backup } from './backup';
import { Trash } from './trash';
import './safekeeping.css';

export function SafekeepingTab({ app: { backend, library } }: { app: App }) {
  const readable = library.loadError.value === undefined;
  return (
    <div class="rf-page">
      <Backup backend={backend} readable={readable} />
      {readable && <Trash backend={backend} />}
    </div>
  );
}
