// Moves the page's library into the plugin. The page's files are only read, and the plugin stores the library and the
// fact that it has moved in one step. So a move that is cut off, or begun twice, can simply be run again.

import { type LibraryLists, routes } from '../../shared/contract/routes';
import { type MoveStatus, STATE_HEADER } from '../../shared/contract/subjects/move-routes';
import { errorMessage } from '../../shared/errors/error-message';
import { Refusal } from '../../shared/errors/refusal';
import { t } from '../host/translate';
import type { PageTransport } from './page/page-transport';
import { refusalOf } from './route-request';
import type { Transport } from './transport';

export type Home = 'plugin' | 'page';

export type MoveOutcome =
  /** Nothing is left to move. */
  | { readonly kind: 'settled' }
  | { readonly kind: 'moved' }
  /** Both homes hold a library, and the user has to choose. */
  | { readonly kind: 'undecided'; readonly lists: Readonly<Record<Home, LibraryLists>> }
  | { readonly kind: 'failed'; readonly message: string };

export interface MoveParts {
  readonly plugin: Pick<Transport, 'request'>;
  readonly page: Pick<PageTransport, 'request' | 'fetch' | 'catchUp' | 'stateId'>;
  /** Called before the part that may take long. */
  onCopying(): void;
}

const BACKUP_ATTEMPTS = 3;
/** Writes wait for this answer. It may itself wait behind another tab's move. */
const STATUS_TIMEOUT_MS = 60_000;

const listsIn = (home: MoveParts['plugin']) => home.request(routes.library, {}, {}) as Promise<LibraryLists>;

async function statusOf({ plugin, page }: MoveParts): Promise<MoveStatus & { stateId: string }> {
  const stateId = await page.stateId();
  const signal = AbortSignal.timeout(STATUS_TIMEOUT_MS);
  return { stateId, ...((await plugin.request(routes.moveStatus, { params: { stateId } }, { signal })) as MoveStatus) };
}

/** The core may be behind the server, or another device may write meanwhile. */
async function currentBackup({ page }: MoveParts): Promise<{ stateId: string; file: Blob }> {
  for (let attempt = 0; attempt < BACKUP_ATTEMPTS; attempt++) {
    await page.catchUp();
    const response = await page.fetch({ method: 'GET', path: routes.downloadBackup.path }, {});
    if (!response.ok) throw await refusalOf(response);
    const stateId = await page.stateId();
    if (response.headers.get(STATE_HEADER) === stateId) return { stateId, file: await response.blob() };
  }
  throw new Error(t`Another tab or device keeps changing it.`);
}

async function copy(parts: MoveParts, { replace }: { replace: boolean }): Promise<MoveOutcome> {
  parts.onCopying();
  const { stateId, file } = await currentBackup(parts);
  const request = { params: { stateId }, query: { replace: replace || undefined }, body: file };
  await parts.plugin.request(routes.moveLibrary, request, {});
  return { kind: 'moved' };
}

async function decline({ plugin }: MoveParts, stateId: string): Promise<MoveOutcome> {
  await plugin.request(routes.declineMove, { params: { stateId } }, {});
  return { kind: 'settled' };
}

async function offerChoice(parts: MoveParts, stateId: string): Promise<MoveOutcome> {
  await parts.page.catchUp();
  const [page, plugin] = await Promise.all([listsIn(parts.page), listsIn(parts.plugin)]);
  const isWorthAsking = page.books.length + page.worlds.length > 0;
  return isWorthAsking ? { kind: 'undecided', lists: { page, plugin } } : decline(parts, stateId);
}

async function settle(parts: MoveParts, choice: Home | undefined): Promise<MoveOutcome> {
  const { stateId, isSettled, isEmpty } = await statusOf(parts);
  if (isSettled) return { kind: 'settled' };
  if (choice === 'plugin') return decline(parts, stateId);
  if (!choice && !isEmpty) return offerChoice(parts, stateId);
  return copy(parts, { replace: choice === 'page' }).catch(async (error) => {
    // The plugin's library was empty when it was asked, and has been written to since.
    if (error instanceof Refusal && error.code === 'conflict') return offerChoice(parts, stateId);
    // Only the answer may have been lost.
    if ((await statusOf(parts)).isSettled) return { kind: 'moved' };
    throw error;
  });
}

/** Never rejects. `choice` names the library that the user wants to go on with. */
export function moveLibrary(parts: MoveParts, choice?: Home): Promise<MoveOutcome> {
  return settle(parts, choice).catch((error) => ({ kind: 'failed', message: errorMessage(error) }));
}
