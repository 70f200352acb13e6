import type { Account } from '../account/account';
import { createBook, withSuffix } from '../store/books';
import { assignToCampaign, getCampaign } from '../store/campaigns';

/** The uuid of the campaign's own book. It is made when first needed, and again if the user has taken it away. */
export function storyBook(account: Account, campaignId: number): string {
  const { db } = account;
  const { name, lorebooks } = getCampaign(db, campaignId);
  const [known] = db.column<string>('SELECT lorebookUuid FROM StoryBooks WHERE campaignId = ?', campaignId);
  if (known !== undefined && lorebooks.includes(known)) return known;

  const { uuid } = createBook(account, {
    name: withSuffix(name, 'story'),
    description: `Entries that the story of ${name} has created.`,
  });
  assignToCampaign(account, campaignId, { add: [uuid] });
  db.run('REPLACE INTO StoryBooks (campaignId, lorebookUuid) VALUES (?, ?)', campaignId, uuid);
  return uuid;
}
