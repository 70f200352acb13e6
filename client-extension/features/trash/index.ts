import type { Mount } from '../../app';
import { withProps } from '../../ui/slots/with-props';

export const mount: Mount = ({ backend, slots }, signal) => {
  const load = async () => withProps((await import('./trash')).Trash, { backend });
  slots.backupSections.add({ load }, signal);
};
