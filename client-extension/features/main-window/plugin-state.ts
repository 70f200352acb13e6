import type { Backend } from '../../backend/backend';
import type { Versions } from '../../backend/versions';
import { t } from '../../host/translate';

/** Whether the plugin has been found. It stays true during an outage, so that an open form is not removed. */
export function hasPlugin(backend: Backend): boolean {
  return backend.versions.value !== undefined;
}

export function statusLine({ status }: Backend): string {
  return {
    checking: t`Looking for the server plugin…`,
    ready: t`The server plugin is running.`,
    missing: t`Working on SillyTavern’s own books. The server plugin adds the library.`,
    unreachable: t`The server cannot be reached. RoleForge keeps trying.`,
  }[status.value];
}

export function updateAdvice(versions: Versions | undefined): string | undefined {
  if (!versions?.behind) return undefined;
  const { extension, plugin } = versions;
  return versions.behind === 'plugin'
    ? t`The server plugin (${plugin}) is older than the extension (${extension}). Run “node plugins.js update” in SillyTavern’s folder, then restart SillyTavern.`
    : t`The extension (${extension}) is older than the server plugin (${plugin}). Update it under Extensions › Manage extensions, then reload the page.`;
}
