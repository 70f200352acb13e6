import { type Translatable, translated } from '../../../shared/errors/message';
import type { App } from '../../app';
import type { Versions } from '../../backend/versions';
import { t } from '../../host/translate';

type HomeState = Pick<App, 'backend' | 'homes'>;

/** Whether the library's home has been found. It stays true during an outage, so that an open form is not removed. */
export function isHomeFound({ backend, homes }: HomeState): boolean {
  return homes.active.value === 'page' || backend.versions.value !== undefined;
}

export function statusLine({ backend, homes }: HomeState): string {
  if (homes.active.value === 'page') return t`The library is kept in your account’s files on the SillyTavern server.`;
  return {
    checking: t`Looking for the library…`,
    ready: t`The server plugin is running.`,
    missing: t`Your library is in the server plugin, which SillyTavern has not loaded.`,
    unreachable: t`The server cannot be reached. RoleForge keeps trying.`,
  }[backend.status.value];
}

export function unsavedLine(cause: Translatable): string {
  return t`A change to the library is not saved yet. ${translated(cause)} RoleForge keeps trying: leave this tab open.`;
}

export function moveFailedLine(cause: string): string {
  return t`The library in your account’s files is safe, but its move to the server plugin did not finish. ${cause}`;
}

export function updateAdvice(versions: Versions | undefined): string | undefined {
  if (!versions?.behind) return undefined;
  const { extension, plugin } = versions;
  return versions.behind === 'plugin'
    ? t`The server plugin (${plugin}) is older than the extension (${extension}). Run “node plugins.js update” in SillyTavern’s folder, then restart SillyTavern.`
    : t`The extension (${extension}) is older than the server plugin (${plugin}). Update it under Extensions › Manage extensions, then reload the page.`;
}
