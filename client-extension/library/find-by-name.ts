import type { BookSummary } from '../../shared/lore/book';
import type { Campaign } from '../../shared/lore/world';
import { t } from '../host/translate';
import type { Library } from './library';

/** What SillyTavern would read as a pipe, a macro, a closure, a quotation, an escape or a named argument. */
const COMMAND_SYNTAX = /[|{}"\\=]/;

const folded = (name: string) => name.normalize().trim().toLowerCase();

/** Those that go by exactly this name or, if none does, by it in another letter case. */
function named<Item>(items: readonly Item[], name: string, namesOf: (item: Item) => readonly string[]): Item[] {
  const exact = items.filter((item) => namesOf(item).includes(name));
  return exact.length > 0 ? exact : items.filter((item) => namesOf(item).map(folded).includes(folded(name)));
}

/** Loads the lists again, since a program may have changed them a moment ago, and fails if they cannot be. */
export async function refreshOrThrow(library: Library): Promise<void> {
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

/** For a command that reads or writes entries, which the plugin does not have of a linked book. */
export function requireOwnEntries({ name, link }: BookSummary): void {
  if (link !== null) throw new Error(t`“${name}” is a link to SillyTavern’s book “${link}”, which holds its entries.`);
}

/** By its name, by `World/Campaign`, or by `#id`. */
export function campaignNamed(library: Library, name: string): Campaign {
  const [campaign, ...others] = campaignsNamed(library, name);
  if (!campaign) throw new Error(t`There is no campaign named “${name}”.`);
  if (others.length === 0) return campaign;
  const choices = [campaign, ...others].map((each) => `“${uniqueCampaignName(library, each)}”`).join(', ');
  throw new Error(t`Several campaigns are named “${name}”. Say which: ${choices}.`);
}

/** Its name, or its uuid where the name is shared or cannot be typed into a command as it is. */
export function uniqueBookName(library: Library, { name, uuid }: BookSummary): string {
  const isShared = library.books.peek().some((other) => other.name === name && other.uuid !== uuid);
  return isShared || COMMAND_SYNTAX.test(name) ? uuid : name;
}

/** The word that stands for no campaign. */
export const NO_CAMPAIGN = 'none';

/** In another letter case, a campaign of that name comes first. */
export function meansNoCampaign(library: Library, name: string): boolean {
  return name === NO_CAMPAIGN || (folded(name) === NO_CAMPAIGN && campaignsNamed(library, name).length === 0);
}

/** The shortest name by which `campaignNamed` finds it, and that can be typed into a command as it is. */
export function uniqueCampaignName(library: Library, campaign: Campaign): string {
  const findsIt = (name: string) => {
    const [found, ...others] = campaignsNamed(library, name);
    return found?.id === campaign.id && others.length === 0;
  };
  const typable = campaignNames(library, campaign).filter((name) => name !== NO_CAMPAIGN && !COMMAND_SYNTAX.test(name));
  return typable.find(findsIt) ?? `#${campaign.id}`;
}

/** An id wins over a name that looks like one, so that every campaign can be named somehow. */
function campaignsNamed(library: Library, name: string): Campaign[] {
  const campaigns = library.campaigns.peek();
  const byId = campaigns.find(({ id }) => name === `#${id}`);
  return byId ? [byId] : named(campaigns, name, (campaign) => campaignNames(library, campaign));
}

function campaignNames(library: Library, { name, worldId }: Campaign): string[] {
  const world = library.worlds.peek().find((each) => each.id === worldId);
  return [name, `${world?.name}/${name}`];
}
