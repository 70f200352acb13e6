import type { BookSummary } from '../../shared/lore/book';
import type { Campaign } from '../../shared/lore/world';
import { t } from '../host/translate';
import type { Library } from './library';

const folded = (name: string) => name.normalize().trim().toLowerCase();

/** Those that go by exactly this name or, if none does, by it in another letter case. */
function named<Item>(items: readonly Item[], name: string, namesOf: (item: Item) => readonly string[]): Item[] {
  const exact = items.filter((item) => namesOf(item).includes(name));
  return exact.length > 0 ? exact : items.filter((item) => namesOf(item).map(folded).includes(folded(name)));
}

/** Loads the lists again, since a program may have changed them a moment ago, and fails if they cannot be. */
export async function requireCurrent(library: Library): Promise<void> {
  await library.refresh();
  const error = library.loadError.peek();
  if (error !== undefined) throw new Error(error);
}

/** By its name or its uuid. */
export function bookNamed(library: Library, name: string): BookSummary {
  const [book, ...others] = named(library.books.peek(), name, (each) => [each.name, each.uuid]);
  if (!book) throw new Error(t`There is no book named “${name}”.`);
  if (others.length === 0) return book;
  const uuids = [book, ...others].map(({ uuid }) => uuid).join(', ');
  throw new Error(t`Several books are named “${name}”. Rename one, or give its uuid: ${uuids}.`);
}

/** By its name, by `World/Campaign`, or by `#id`. */
export function campaignNamed(library: Library, name: string): Campaign {
  const [campaign, ...others] = campaignsNamed(library, name);
  if (!campaign) throw new Error(t`There is no campaign named “${name}”.`);
  if (others.length === 0) return campaign;
  const choices = [campaign, ...others].map((each) => `“${uniqueCampaignName(library, each)}”`).join(', ');
  throw new Error(t`Several campaigns are named “${name}”. Say which: ${choices}.`);
}

/** The word that stands for no campaign. */
export const NO_CAMPAIGN = 'none';

/** The shortest name by which `campaignNamed` finds it. */
export function uniqueCampaignName(library: Library, campaign: Campaign): string {
  const isUnique = (name: string) => name !== NO_CAMPAIGN && campaignsNamed(library, name).length === 1;
  return campaignNames(library, campaign).find(isUnique) ?? campaign.name;
}

function campaignsNamed(library: Library, name: string): Campaign[] {
  return named(library.campaigns.peek(), name, (campaign) => campaignNames(library, campaign));
}

function campaignNames(library: Library, { id, name, worldId }: Campaign): string[] {
  const world = library.worlds.peek().find((each) => each.id === worldId);
  return [name, `${world?.name}/${name}`, `#${id}`];
}
