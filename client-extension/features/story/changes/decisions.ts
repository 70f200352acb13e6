import { storyRoutes } from '../../../../shared/contract/story-routes';
import type { Change, ChangeContent } from '../../../../shared/story/change';
import type { OpenStory } from '../open-story';
import type { StoryTracker } from '../story-tracker';

const idsOf = (changes: readonly Change[]) => changes.map(({ id }) => id);

export async function decide(
  tracker: StoryTracker,
  changes: readonly Change[],
  decision: 'accept' | 'dismiss' | 'undo',
) {
  await tracker.app.backend.call(storyRoutes.decideChanges, { body: { ids: idsOf(changes), decision } });
}

/** Accepts changes one at a time, since one may create the entry that the next is about. */
export async function accept(tracker: StoryTracker, open: OpenStory, changes: readonly Change[]): Promise<void> {
  for (const change of changes) {
    const content = open.reconciled(change);
    if (content && content !== change) await rewrite(tracker, change, content);
    await decide(tracker, [change], content ? 'accept' : 'dismiss');
  }
}

export async function rewrite(tracker: StoryTracker, { id }: Change, proposal: ChangeContent): Promise<void> {
  const body = proposal.kind === 'new' ? { ...proposal, target: null } : proposal;
  await tracker.app.backend.call(storyRoutes.editChange, { params: { id }, body });
}

export async function promote(tracker: StoryTracker, changes: readonly Change[], to?: string): Promise<void> {
  await tracker.app.backend.call(storyRoutes.promoteChanges, { body: { ids: idsOf(changes), to } });
}
