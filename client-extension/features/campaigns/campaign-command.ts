import type { App } from '../../app';
import type { Command } from '../../host/commands';
import { t } from '../../host/translate';
import { campaignNamed, NO_CAMPAIGN, requireCurrent, uniqueCampaignName } from '../../library/by-name';

export function campaignCommand({ library, generation }: App): Command {
  const names = () => library.campaigns.peek().map((campaign) => uniqueCampaignName(library, campaign));
  return {
    name: 'rf-campaign',
    help: t`Binds the open chat to a campaign, and waits until its lore is ready. “none” unbinds it. With no name, tells which campaign it is in.`,
    example: '/rf-campaign The Long Winter',
    returns: t`the name of the chat’s campaign`,
    argument: { description: t`A campaign’s name, World/Campaign, or none`, suggest: () => [...names(), NO_CAMPAIGN] },
    async run(name) {
      if (name === '') await library.ready();
      else {
        // Unbinding must work while the plugin is away.
        if (name !== NO_CAMPAIGN) await requireCurrent(library);
        await library.bind(name === NO_CAMPAIGN ? undefined : campaignNamed(library, name));
        await generation.ready();
      }
      return library.campaign.peek()?.name ?? '';
    },
  };
}
