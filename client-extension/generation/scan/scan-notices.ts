import type { ScanResult } from '../../../shared/engine/scan';
import { errorMessage } from '../../../shared/errors/error-message';
import type { BookSummary } from '../../../shared/lore/book';
import { entryTitle } from '../../../shared/lore/entry';
import type { RecordedSteering } from '../../../shared/record/steering';
import { isGroupChat, openChatKey } from '../../host/chat/chat';
import { wantsOverflowAlert } from '../../host/lore/world-info-settings';
import { notify, resetWarning, warnOnce } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { brokenLinks } from '../../library/linked-book';

const ENGINE = 'engine';

export function reportEngineFailure(error: unknown): void {
  console.error(error);
  warnOnce(ENGINE, t`The lore engine failed, so only SillyTavern's own books were used: ${errorMessage(error)}`);
}

/** Clears the engine's failure, so that the next one is reported again. */
export const engineRecovered = (): void => resetWarning(ENGINE);

/** Warns of regex keys that were stopped and, if the user's Alert On Overflow is on, of an exceeded budget. */
export function reportScanProblems({ runaways, rejections, activations }: ScanResult): void {
  for (const [{ book, entry }, key] of runaways) {
    warnOnce(
      `pattern ${key}`,
      t`The pattern ${key} of "${entryTitle(entry)}" in ${book.label.name} ran too long and was set aside.`,
    );
  }
  if (wantsOverflowAlert() && [...rejections.values()].some(({ reason }) => reason === 'over-budget')) {
    notify('warning', t`The World Info budget was reached. ${activations.length} entries fit.`);
  }
}

/** In a group, a member's own book is inactive whenever another member replies, which is no fault. */
export function warnOfUnmetPins({ unmetPins = [] }: RecordedSteering): void {
  for (const { comment, obstacle } of unmetPins) {
    if (obstacle.reason === 'book-inactive' && isGroupChat()) continue;
    warnOnce(
      `pin ${openChatKey()} ${comment} ${obstacle.reason}`,
      t`“${comment}” is pinned, but did not get into the prompt. The reply's lore button says why.`,
    );
  }
}

export async function warnOfBrokenLinks(active: readonly BookSummary[]): Promise<void> {
  const names = (await brokenLinks(active)).map(({ link }) => `“${link}”`).join(', ');
  if (!names) return resetWarning('links');
  warnOnce(
    'links',
    t`The message went out without ${names}: SillyTavern has no World Info of that name. Open RoleForge to link it again.`,
  );
}
