import { routes } from '../../../shared/contract/routes';
import { errorMessage } from '../../../shared/errors/error-message';
import type { App } from '../../app';
import { characterFile } from '../../host/chat/characters';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { linkedEntries } from '../../library/linked-book';

async function moveDefaultCampaign({ backend, library }: App, from: string, to: string): Promise<void> {
  const campaignId = library.defaultCampaigns.peek().find(({ owner }) => owner === `character:${from}`)?.campaignId;
  if (campaignId === undefined) return;
  await backend.call(routes.setDefaultCampaign, { body: { owner: `character:${to}`, campaignId } });
  await backend.call(routes.setDefaultCampaign, { body: { owner: `character:${from}`, campaignId: null } });
}

/** SillyTavern does not follow a rename in its own books, and RoleForge writes to them only what the user edits. */
async function warnOfLinkedBooks({ library }: App, name: string): Promise<void> {
  for (const link of new Set(library.books.peek().flatMap(({ link }) => link ?? []))) {
    if (!(await linkedEntries(link)).some(({ characterFilter }) => characterFilter.names.includes(name))) continue;
    notify(
      'warning',
      t`Character filters in the World Info “${link}” still name “${name}”. Until you correct them, what was kept from that character reaches them, and what was meant for them does not. The check-up lists them.`,
    );
  }
}

/** Follows a rename in a character's default campaign and in character filters, which both go by avatar file name. */
export async function followRenamedCharacter(app: App, from: string, to: string): Promise<void> {
  if (!app.backend.hasLibrary.peek()) return;
  const warn = (advice: string) => (error: unknown) => notify('warning', `${advice} ${errorMessage(error)}`);
  const body = { from: characterFile(from), to: characterFile(to) };
  await Promise.all([
    moveDefaultCampaign(app, from, to).catch(warn(t`Choose the renamed character’s default campaign again.`)),
    app.backend
      .call(routes.renameCharacter, { body })
      .catch(warn(t`Character filters may still name “${body.from}”. The check-up lists them.`)),
    warnOfLinkedBooks(app, body.from),
  ]);
}
