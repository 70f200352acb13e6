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
  await tracker.refresh();
}

/** One at a time, since each may make the entry that the next is about. */
export async function accept(tracker: StoryTracker, open: OpenStory, changes: readonly Change[]): Promise<void> {
  for (const change of changes) {
    const wording = open.reconciled(change);
    if (wording && wording !== change) await rewrite(tracker, change, wording);
    await decide(tracker, [change], wording ? 'accept' : 'dismiss');
  }
}

export async function rewrite(tracker: StoryTracker, { id }: Change, proposal: ChangeContent): Promise<void> {
  const body = proposal.kind === 'new' ? { ...proposal, target: null } : proposal;
  await tracker.app.backend.call(storyRoutes.editChange, { params: { id }, body });
  await tracker.refresh();
}

export async function promote(tracker: StoryTracker, changes: readonly Change[], to?: string): Promise<void> {
  await tracker.app.backend.call(storyRoutes.promoteChanges, { body: { ids: idsOf(changes), to } });
  await tracker.refresh();
}
