import { effect, signal } from '@preact/signals';
import { debounce } from 'lodash-es';
import { routes } from '../../../shared/contract/routes';
import type { Campaign } from '../../../shared/lore/world';
import { errorMessage } from '../../../shared/text/error-message';
import type { Backend } from '../../backend/backend';
import { t } from '../../host/translate';
import { coalesce } from '../../library/coalesce';
import { TextArea } from '../../ui/fields';

const SAVE_AFTER_MS = 500;

type Draft = ReturnType<typeof createDraft>;

/** By campaign. They outlive the window, so that closing it while the server is away loses nothing. */
const drafts = new Map<number, Draft>();

function createDraft(backend: Backend, id: number) {
  const unsaved = signal<string | undefined>(undefined);
  const error = signal<string | undefined>(undefined);
  const saving = coalesce(async () => {
    const worldState = unsaved.peek();
    if (worldState === undefined) return;
    try {
      await backend.call(routes.updateCampaign, { params: { id }, body: { worldState } });
      if (unsaved.peek() === worldState) unsaved.value = undefined;
      error.value = undefined;
    } catch (thrown) {
      error.value = t`Not saved yet. ${errorMessage(thrown)}`;
    }
  });
  const saveSoon = debounce(saving.run, SAVE_AFTER_MS);
  effect(() => {
    if (backend.status.value === 'ready') void saving.run();
  });
  const type = (text: string) => {
    unsaved.value = text;
    void saveSoon();
  };
  return { unsaved, error, type, save: saving.run };
}

export function WorldStateNote({ backend, campaign }: { backend: Backend; campaign: Campaign }) {
  const draft = drafts.get(campaign.id) ?? createDraft(backend, campaign.id);
  drafts.set(campaign.id, draft);
  const unsaved = draft.unsaved.value;
  const progress = unsaved === undefined ? t`Saved.` : t`Saving…`;
  const purpose = t`Entries that scan the world state look for their keys here.`;
  return (
    <TextArea
      label={t`World state`}
      rows={3}
      placeholder={t`How things stand: the season, who rules, what has burned down.`}
      hint={unsaved || campaign.worldState ? `${purpose} ${progress}` : purpose}
      error={draft.error.value}
      value={unsaved ?? campaign.worldState}
      onChange={draft.type}
      onBlur={draft.save}
    />
  );
}
