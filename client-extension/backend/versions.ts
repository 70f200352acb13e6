import { version } from '../../manifest.json';

/** The extension and the plugin are separate clones, which can be at different commits. */
export interface Versions {
  readonly extension: string;
  readonly plugin: string;
  /** Which of the two to update, if they differ. */
  readonly behind: 'extension' | 'plugin' | undefined;
}

export const EXTENSION_VERSION: string = version;

export function compareVersions(plugin: string, extension = EXTENSION_VERSION): Versions {
  const order = extension.localeCompare(plugin, 'en', { numeric: true });
  if (order === 0) return { extension, plugin, behind: undefined };
  return { extension, plugin, behind: order < 0 ? 'extension' : 'plugin' };
}
