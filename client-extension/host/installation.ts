import { accountHandle } from './account';
import { hostModule } from './context';
import { postToHost } from './requests';

/** Where this extension came from, and where it lies. */
export interface Installation {
  /** The address that it was cloned from. Unknown for a copied folder, and while that address cannot be reached. */
  readonly cloneUrl: string | undefined;
  /** Below SillyTavern's own folder, as it is laid out by default. */
  readonly folder: string;
}

export async function findInstallation(): Promise<Installation> {
  const name = decodeURIComponent(/\/third-party\/([^/]+)\//.exec(import.meta.url)?.[1] ?? 'roleforge');
  const { extensionTypes } = await hostModule<{ extensionTypes: Record<string, string> }>('/scripts/extensions.js');
  const global = extensionTypes[`third-party/${name}`] === 'global';
  const parent = global ? 'public/scripts/extensions/third-party' : `data/${await accountHandle()}/extensions`;
  return { cloneUrl: await cloneAddress(name, global), folder: `${parent}/${name}` };
}

/** The host fetches from the address before it answers. */
const ANSWER_WITHIN_MS = 8000;

async function cloneAddress(extensionName: string, global: boolean): Promise<string | undefined> {
  try {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const response = await postToHost('/api/extensions/version', { extensionName, global }, signal);
    const { remoteUrl }: { remoteUrl?: string } = await response.json();
    return remoteUrl || undefined;
  } catch {
    return undefined;
  }
}
