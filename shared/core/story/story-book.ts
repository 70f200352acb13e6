import { createBook, withSuffix } from '../books/books';
import type { CoreContext } from '../ports/context';
import { assignToCampaign, getCampaign } from '../worlds/campaigns';

/** The uuid of the campaign's own book. It is created on first use, and again if the user has unassigned or deleted it. */
export function storyBook(context: CoreContext, campaignId: number): string {
  const { db } = context;
  const { name, lorebooks } = getCampaign(db, campaignId);
  const [known] = db.column<string>('SELECT lorebookUuid FROM StoryBooks WHERE campaignId = ?', campaignId);
  if (known !== undefined && lorebooks.includes(known)) return known;

  const { uuid } = createBook(context, {
    name: withSuffix(name, 'story'),
    description: `Entries that the story of ${name} has created.`,
  });
  assignToCampaign(context, campaignId, { add: [uuid] });
  db.run('REPLACE INTO StoryBooks (campaignId, lorebookUuid) VALUES (?, ?)', campaignId, uuid);
  return uuid;
}
