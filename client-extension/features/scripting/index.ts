import type { Mount } from '../../app';
import { emitHostEvent } from '../../host/events';
import { addCommand } from '../../host/page/commands';
import { RECORD_EVENT } from './api-types';
import { createApi } from './create-api';
import { loreCommands } from './lore-commands';

export const mount: Mount = (app, signal) => {
  const api = createApi(app);
  Object.assign(globalThis, { RoleForge: api });
  signal.addEventListener('abort', () => Reflect.deleteProperty(globalThis, 'RoleForge'));
  for (const command of loreCommands(api, app.library)) addCommand(command, signal);
  app.generation.onRecord((messageId) => void emitHostEvent(RECORD_EVENT, api.record(messageId)), signal);
};
