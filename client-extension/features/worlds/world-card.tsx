import { routes } from '../../../shared/contract/routes';
import type { World } from '../../../shared/lore/world';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { nameCheck } from '../../library/taken-names';
import { Button, IconButton } from '../../ui/controls/button';
import { prompt } from '../../ui/dialogs/ask';
import { Icon } from '../../ui/display/icon';
import { openPackExport } from '../../ui/packs/export-pack';
import { listInQuotes } from '../../ui/wording/verdict-words';
import { AssignedBooks } from './assigned-books';
import { CampaignRow } from './campaign-row';
import { RenameOrDelete } from './rename-or-delete';

export function WorldCard({ app, world }: { app: App; world: World }) {
  const { backend, library } = app;
  const params = { id: world.id };
  const campaigns = library.campaigns.value.filter(({ worldId }) => worldId === world.id);
  const newCampaign = () =>
    prompt({
      title: t`New campaign in ${world.name}`,
      label: t`Name`,
      hint: t`One story. It can span many chats.`,
      action: t`Create`,
      check: nameCheck('campaign', campaigns),
      submit: (name) => backend.call(routes.createCampaign, { body: { worldId: world.id, name } }),
    });
  const campaignNames = listInQuotes(campaigns.map(({ name }) => name));
  return (
    <section class="rf-card rf-stack rf-world" aria-label={world.name}>
      <div class="rf-one-line">
        <Icon name="fa-earth-europe" />
        <h4 class="rf-grow">{world.name}</h4>
        <IconButton
          icon="fa-box"
          label={t`Export ${world.name} as a pack`}
          onClick={() => openPackExport(app, world)}
        />
        <RenameOrDelete
          name={world.name}
          warning={
            campaignNames
              ? t`It goes to the trash with its fragments and its campaigns (${campaignNames}), whose chats get no lore from them meanwhile. Its books stay in the library.`
              : t`It goes to the trash with its fragments. Its books stay in the library.`
          }
          check={nameCheck('world', library.worlds.value, world.name)}
          rename={(name) => backend.call(routes.updateWorld, { params, body: { name } })}
          remove={() => backend.call(routes.deleteWorld, { params })}
        />
      </div>
      <AssignedBooks
        app={app}
        title={t`Universe books`}
        owner={world}
        whenEmpty={t`Add the books that every campaign in this universe should know.`}
        assign={(body) => backend.call(routes.assignToWorld, { params, body })}
      />
      <div>
        <div class="rf-one-line">
          <h5 class="rf-grow rf-overline">{t`Campaigns`}</h5>
          <Button variant="quiet" icon="fa-plus" onClick={newCampaign}>{t`New campaign`}</Button>
        </div>
        {campaigns.length === 0 && <p class="rf-hint">{t`Start a campaign to play in this universe.`}</p>}
        {campaigns.map((campaign) => (
          <CampaignRow key={campaign.id} app={app} world={world} campaign={campaign} />
        ))}
      </div>
    </section>
  );
}
