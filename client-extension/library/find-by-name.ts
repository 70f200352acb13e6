import type { BookSummary } from '../../shared/lore/book';
import type { Campaign } from '../../shared/lore/world';
import { t } from '../host/translate';
import type { Library } from './library';
import { foldCase } from './taken-names';

/** What SillyTavern would read as a pipe, a macro, a closure, a quotation, an escape or a named argument. */
const COMMAND_SYNTAX = /[|{}"\\=]/;

/** The items with exactly this name or, if there are none, with it in another letter case. */
export function withName<Item>(
  items: readonly Item[],
  name: string,
  namesOf: (item: Item) => readonly string[],
): Item[] {
  const exact = items.filter((item) => namesOf(item).includes(name));
  return exact.length > 0 ? exact : items.filter((item) => namesOf(item).map(foldCase).includes(foldCase(name)));
}

/** Call before looking up a name: another program may have changed the library a moment ago. */
export async function refreshOrThrow(library: Library): Promise<void> {
  await library.refresh();
  const error = library.loadError.peek();
  if (error !== undefined) throw new Error(error);
}

/** Finds a book by its name or uuid. Throws if none matches, or several do. */
export function bookNamed(library: Library, name: string): BookSummary {
  const [book, ...others] = withName(library.books.peek(), name, (each) => [each.name, each.uuid]);
  if (!book) throw new Error(t`There is no book named “${name}”.`);
  if (others.length === 0) return book;
  const uuids = [book, ...others].map(({ uuid }) => uuid).join(', ');
  throw new Error(t`Several books are named “${name}”. Rename one, or give its uuid: ${uuids}.`);
}

/** Throws for a linked book, whose entries are in a native book and cannot be read or written through the core. */
export function requireOwnEntries({ name, link }: BookSummary): void {
  if (link !== null) throw new Error(t`“${name}” is a link to SillyTavern’s book “${link}”, which holds its entries.`);
}

/** Finds a campaign by its name, `World/Campaign` or `#id`. Throws if none matches, or several do. */
export function campaignNamed(library: Library, name: string): Campaign {
  const [campaign, ...others] = campaignsNamed(library, name);
  if (!campaign) throw new Error(t`There is no campaign named “${name}”.`);
  if (others.length === 0) return campaign;
  const choices = [campaign, ...others].map((each) => `“${uniqueCampaignName(library, each)}”`).join(', ');
  throw new Error(t`Several campaigns are named “${name}”. Say which: ${choices}.`);
}

/** The book's name, or its uuid where the name is shared or cannot be typed into a command as it is. */
export function uniqueBookName(library: Library, { name, uuid }: BookSummary): string {
  const isShared = library.books.peek().some((other) => other.name === name && other.uuid !== uuid);
  return isShared || COMMAND_SYNTAX.test(name) ? uuid : name;
}

/** The command argument that unbinds a chat. */
export const NO_CAMPAIGN = 'none';

/** `none` always means no campaign. `None` or `NONE` does so only if no campaign has that name. */
export function meansNoCampaign(library: Library, name: string): boolean {
  return name === NO_CAMPAIGN || (foldCase(name) === NO_CAMPAIGN && campaignsNamed(library, name).length === 0);
}

/** The shortest name by which `campaignNamed` finds the campaign, and that can be typed into a command as it is. */
export function uniqueCampaignName(library: Library, campaign: Campaign): string {
  const isUnambiguous = (name: string) => {
    const [found, ...others] = campaignsNamed(library, name);
    return found?.id === campaign.id && others.length === 0;
  };
  const typable = campaignNames(library, campaign).filter((name) => name !== NO_CAMPAIGN && !COMMAND_SYNTAX.test(name));
  return typable.find(isUnambiguous) ?? `#${campaign.id}`;
}

/** An id wins over a name that looks like one, so that `#id` reaches every campaign. */
function campaignsNamed(library: Library, name: string): Campaign[] {
  const campaigns = library.campaigns.peek();
  const byId = campaigns.find(({ id }) => name === `#${id}`);
  return byId ? [byId] : withName(campaigns, name, (campaign) => campaignNames(library, campaign));
}

function campaignNames(library: Library, { name, worldId }: Campaign): string[] {
  const world = library.worlds.peek().find((each) => each.id === worldId);
  return [name, `${world?.name}/${name}`];
}
