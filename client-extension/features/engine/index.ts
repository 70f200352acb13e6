import type { Mount } from '../../app';
import { addCommand } from '../../host/page/commands';
import { t } from '../../host/translate';
import { withProps } from '../../ui/slots/with-props';

export const mount: Mount = (app, signal) => {
  const load = async () => withProps((await import('./engine-settings')).EngineSettings, { app });
  app.slots.settings.add({ order: 0, needsLibrary: false, load }, signal);

  const { scansNativeBooks } = app.generation;
  addCommand(
    {
      name: 'rf-engine',
      help: t`Sets whether RoleForge scans SillyTavern's own books in chats with no campaign.`,
      example: '/rf-engine on',
      returns: t`on or off`,
      argument: { description: t`on or off; leave it out to ask`, suggest: () => ['on', 'off'] },
      run(state) {
        if (state === 'on' || state === 'off') scansNativeBooks.value = state === 'on';
        else if (state !== '') throw new Error(t`Give on or off, not “${state}”.`);
        return scansNativeBooks.value ? 'on' : 'off';
      },
    },
    signal,
  );
};
