import type { Mount } from '../../app';
import { withProps } from '../../ui/slots/with-props';

export const mount: Mount = (app, signal) => {
  app.slots.libraryTools.add(
    { load: async () => withProps((await import('./import-dialog')).ImportButton, { app }) },
    signal,
  );
  app.slots.bookTools.add({ load: async () => withProps((await import('./book-tools')).BookTools, { app }) }, signal);
};
