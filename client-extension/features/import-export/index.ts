import type { Mount } from '../../app';
import { withProps } from '../../ui/slots/with-props';

export const mount: Mount = (app, signal) => {
  app.slots.libraryTools.add(
    { load: async () => withProps((await import('./import-dialog')).ImportButton, { app }) },
    signal,
  );
  app.slots.bookTools.add({ load: async () => withProps((await import('./book-tools')).BookTools, { app }) }, signal);
  app.slots.notices.add(
    { load: async () => withProps((await import('./copies/copy-notices')).CopyNotices, { app }) },
    signal,
  );
  app.generation.onRecord(() => {
    if (!app.library.activeBooks.peek().some(({ link }) => link === null)) return;
    import('./copies/active-copies').then(({ tellOfActiveCopies }) => tellOfActiveCopies(app)).catch(console.warn);
  }, signal);
};
