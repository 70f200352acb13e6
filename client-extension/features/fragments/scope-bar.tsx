import { routes } from '../../../shared/contract/routes';
import type { Campaign } from '../../../shared/lore/world';
import type { App } from '../../app';
import { chatOwner, openChatId } from '../../host/chat';
import { t } from '../../host/translate';
import { prompt } from '../../ui/ask';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { SelectField } from '../../ui/fields';
import { ErrorNotice } from '../../ui/notice';
import { useTask } from '../../ui/use-task';
import type { Archives } from './archives';

/** Makes a campaign, in a new world of the same name unless one is given, and binds the open chat to it. */
function startCampaign({ backend, library }: App, inWorld?: number): void {
  let worldId = inWorld;
  void prompt({
    title: t`Start a campaign`,
    label: t`Name`,
    hint: t`Each campaign deciphers its world's fragments at its own pace.`,
    initial: chatOwner()?.name,
    action: t`Start`,
    async submit(name) {
      worldId ??= (await backend.call(routes.createWorld, { body: { name } })).id;
      const campaign = await backend.call(routes.createCampaign, { body: { worldId, name } });
      if (openChatId() !== undefined) await library.bind(campaign);
    },
  });
}

/** Shown while the chat has no campaign. */
export function ScopeBar({ archives: { app, chosenWorld }, worldId }: { archives: Archives; worldId: number }) {
  const { worlds, campaigns, bind } = app.library;
  const task = useTask();
  const ofWorld = campaigns.value.filter((campaign) => campaign.worldId === worldId);
  const chooseWorld = (id: number) => {
    chosenWorld.value = id;
  };
  const play = (choice: Campaign | 'new' | undefined) =>
    choice === 'new' ? startCampaign(app, worldId) : void task.run(() => bind(choice));
  return (
    <div class="rf-archive-scope">
      <p class="rf-hint">{t`This chat has no campaign. You see the world's own progress, which enters no story.`}</p>
      <div class="rf-row">
        {worlds.value.length > 1 && (
          <SelectField
            hideLabel
            label={t`World`}
            value={worldId}
            options={worlds.value.map(({ id, name }) => ({ value: id, label: name }))}
            onChange={chooseWorld}
          />
        )}
        <SelectField<Campaign | 'new' | undefined>
          hideLabel
          label={t`Campaign of this chat`}
          value={undefined}
          options={[
            { value: undefined, label: t`Play a campaign…` },
            ...ofWorld.map((campaign) => ({ value: campaign, label: campaign.name })),
            { value: 'new', label: t`A new campaign…` },
          ]}
          onChange={play}
        />
      </div>
      <ErrorNotice error={task.error} />
    </div>
  );
}

export function NoArchive({ app }: { app: App }) {
  const { backend, library, place } = app;
  if (backend.status.value === 'checking') return null;
  if (backend.status.value === 'missing') {
    const showSteps = () => {
      place.value = { tab: 'set-up' };
    };
    return (
      <EmptyState icon="fa-plug" title={t`Fragments need the server plugin`} hint={t`It keeps the sealed text.`}>
        <Button variant="primary" onClick={showSteps}>{t`Show the steps`}</Button>
      </EmptyState>
    );
  }
  if (library.loadError.value) {
    return (
      <EmptyState icon="fa-plug-circle-xmark" title={t`The fragments did not load`} hint={library.loadError.value}>
        <Button onClick={library.refresh}>{t`Try again`}</Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon="fa-scroll"
      title={t`Secrets, one turn at a time`}
      hint={t`Seal letters, maps and recordings, and decipher them as you play. They belong to a campaign's world.`}
    >
      <Button variant="primary" onClick={() => startCampaign(app)}>{t`Start a campaign`}</Button>
    </EmptyState>
  );
}
