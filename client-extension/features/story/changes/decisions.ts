import { storyRoutes } from '../../../../shared/contract/subjects/story-routes';
import { entryKey } from '../../../../shared/engine/verdict';
import { type Change, type ChangeContent, sameTarget } from '../../../../shared/story/change';
import { refuseIfLocked } from '../../../../shared/story/lock';
import { inStoryOrder } from '../../../../shared/story/overlay';
import { discardDraft } from '../../../ui/drafts/drafts';
import type { OpenStory } from '../open-story';
import type { StoryTracker } from '../story-tracker';

const idsOf = (changes: readonly Change[]) => changes.map(({ id }) => id);

export const changeDraftName = ({ id }: Change): string => `change:${id}`;

export async function decide(
  tracker: StoryTracker,
  changes: readonly Change[],
  decision: 'accept' | 'dismiss' | 'undo',
) {
  await tracker.app.backend.call(storyRoutes.decideChanges, { body: { ids: idsOf(changes), decision } });
  if (decision === 'dismiss') for (const change of changes) discardDraft(changeDraftName(change));
}

/** The entry as it would be with a proposed amendment, or `undefined` for a new entry or one that is gone. */
export function previewOf(open: OpenStory, change: Change) {
  if (change.kind !== 'amend') return undefined;
  const entry = open.currentEntry(change.target);
  const stored = open.storedEntry(change.target.book, change.target.uid);
  if (!entry || !stored) return undefined;
  const applied = inStoryOrder(open.appliedByEntry.get(entryKey(change.target)) ?? [], open.order);
  const together = open.amended(change.target.book, stored, [...applied, change]);
  // An accepted change that does not fit is flagged under Overrides, and not on this one.
  const isHeldUp = together.misfit && together.misfit.amendment !== change.amendment;
  return isHeldUp ? open.amended(change.target.book, entry, [change]) : together;
}

/** Accepts changes one at a time, since one may create the entry that the next is about. */
export async function accept(
  tracker: StoryTracker,
  open: OpenStory,
  changes: readonly Change[],
  { onlyFitting = false } = {},
): Promise<void> {
  for (const change of changes) {
    if (onlyFitting && previewOf(open, change)?.misfit) continue;
    const content = open.reconciled(change);
    const entry = content?.kind === 'amend' ? open.storedEntry(content.target.book, content.target.uid) : undefined;
    if (onlyFitting && entry?.locked) continue;
    refuseIfLocked(entry);
    if (content && content !== change) await rewrite(tracker, change, content);
    await decide(tracker, [change], content ? 'accept' : 'dismiss');
  }
}

export async function rewrite(tracker: StoryTracker, { id }: Change, proposal: ChangeContent): Promise<void> {
  const body = proposal.kind === 'new' ? { ...proposal, target: null } : proposal;
  await tracker.app.backend.call(storyRoutes.editChange, { params: { id }, body });
}

/** Writes one entry's changes into it. An entry that the story made moves to the book `to`. */
export async function promote({ app, open }: StoryTracker, changes: readonly Change[], to?: string): Promise<void> {
  const from = changes[0]?.target;
  const linked = app.library.books.peek().find(({ uuid, link }) => uuid === (to ?? from?.book) && link !== null);
  if (from && linked) {
    const related = open.peek()?.story.changes.filter(({ target }) => sameTarget(target, from)) ?? changes;
    await (await import('./file-promotion')).promoteToFile(app, { from, to: linked.uuid, changes, related });
  } else await app.backend.call(storyRoutes.promoteChanges, { body: { ids: idsOf(changes), to } });
}
