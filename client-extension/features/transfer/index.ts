import type { Mount } from '../../app';
import { withApp } from '../../ui/with-app';

export const mount: Mount = (app, signal) => {
  app.slots.libraryTools.add(
    { load: async () => withApp((await import('./import-dialog')).ImportButton, app) },
    signal,
  );
  app.slots.bookTools.add({ load: async () => withApp((await import('./book-tools')).BookTools, app) }, signal);
};
