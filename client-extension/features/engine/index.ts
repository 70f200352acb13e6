import type { Mount } from '../../app';
import { withApp } from '../../ui/with-app';

export const mount: Mount = (app, signal) => {
  const load = async () => withApp((await import('./engine-settings')).EngineSettings, app);
  app.slots.settings.add({ order: 0, needsPlugin: false, load }, signal);
};
