import { accountHandle } from './account';
import { hostModule } from './context';
import { postToHost } from './requests';

/** Where this extension was installed from, and its folder. */
export interface Installation {
  /** The git URL that it was cloned from. `undefined` for a copied folder, or while that URL cannot be reached. */
  readonly cloneUrl: string | undefined;
  /** The extension's folder, relative to SillyTavern's own, assuming the default layout. */
  readonly folder: string;
}

export async function findInstallation(): Promise<Installation> {
  const name = decodeURIComponent(/\/third-party\/([^/]+)\//.exec(import.meta.url)?.[1] ?? 'roleforge');
  const { extensionTypes } = await hostModule<{ extensionTypes: Record<string, string> }>('/scripts/extensions.js');
  const global = extensionTypes[`third-party/${name}`] === 'global';
  const parent = global ? 'public/scripts/extensions/third-party' : `data/${await accountHandle()}/extensions`;
  return { cloneUrl: await fetchCloneUrl(name, global), folder: `${parent}/${name}` };
}

/** SillyTavern runs `git fetch` before it answers, which can be slow. */
const TIMEOUT_MS = 8000;

async function fetchCloneUrl(extensionName: string, global: boolean): Promise<string | undefined> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await postToHost('/api/extensions/version', { extensionName, global }, signal);
    const { remoteUrl }: { remoteUrl?: string } = await response.json();
    return remoteUrl || undefined;
  } catch {
    return undefined;
  }
}
