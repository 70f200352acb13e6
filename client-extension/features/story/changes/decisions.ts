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

export const proposedIn = ({ story }: OpenStory): Change[] =>
  story.changes.filter(({ status }) => status === 'proposed');

/** The changes that wait for review in the open chat's story, in its order. */
export function pendingChanges(open: OpenStory): Change[] {
  return inStoryOrder(proposedIn(open), open.order);
}

export async function decide(
  tracker: StoryTracker,
  changes: readonly Change[],
  decision: 'accept' | 'dismiss' | 'undo',
) {
  await tracker.app.backend.call(storyRoutes.decideChanges, { body: { ids: idsOf(changes), decision } });
  if (decision === 'dismiss') for (const change of changes) discardDraft(changeDraftName(change));
}

/**
 * The entry as it would be with a proposed amendment, once those `before` it are accepted too. `undefined` for a new
 * entry or one that is gone.
 */
export function previewOf(open: OpenStory, change: ChangeContent, before: readonly ChangeContent[] = []) {
  if (change.kind !== 'amend') return undefined;
  const entry = open.currentEntry(change.target);
  const stored = open.storedEntry(change.target.book, change.target.uid);
  if (!entry || !stored) return undefined;
  const applied = inStoryOrder(open.appliedByEntry.get(entryKey(change.target)) ?? [], open.order);
  const together = open.amended(change.target.book, stored, [...applied, ...before, change]);
  // An accepted change that does not fit is flagged under "Changed lore", and not on this one.
  const isHeldUp = together.misfit && together.misfit.amendment !== change.amendment;
  return isHeldUp ? open.amended(change.target.book, entry, [...before, change]) : together;
}

export async function accept(tracker: StoryTracker, open: OpenStory, change: Change): Promise<void> {
  const content = open.reconciled(change);
  refuseIfLocked(content?.kind === 'amend' ? open.storedEntry(content.target.book, content.target.uid) : undefined);
  if (content && content !== change) await rewrite(tracker, change, content);
  await decide(tracker, [change], content ? 'accept' : 'dismiss');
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
