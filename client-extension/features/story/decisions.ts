import { storyRoutes } from '../../../shared/contract/story-routes';
import type { Change, Wording } from '../../../shared/story/change';
import type { Chronicle } from './chronicle';
import type { OpenStory } from './open-story';

const idsOf = (changes: readonly Change[]) => changes.map(({ id }) => id);

export async function decide(
  chronicle: Chronicle,
  changes: readonly Change[],
  decision: 'accept' | 'dismiss' | 'undo',
) {
  await chronicle.app.backend.call(storyRoutes.decideChanges, { body: { ids: idsOf(changes), decision } });
  await chronicle.refresh();
}

/** One at a time, since each may make the entry that the next is about. */
export async function accept(chronicle: Chronicle, open: OpenStory, changes: readonly Change[]): Promise<void> {
  for (const change of changes) {
    const wording = open.reconciled(change);
    if (wording && wording !== change) await rewrite(chronicle, change, wording);
    await decide(chronicle, [change], wording ? 'accept' : 'dismiss');
  }
}

export async function rewrite(chronicle: Chronicle, { id }: Change, proposal: Wording): Promise<void> {
  const body = proposal.kind === 'new' ? { ...proposal, target: null } : proposal;
  await chronicle.app.backend.call(storyRoutes.editChange, { params: { id }, body });
  await chronicle.refresh();
}

export async function promote(chronicle: Chronicle, changes: readonly Change[], to?: string): Promise<void> {
  await chronicle.app.backend.call(storyRoutes.promoteChanges, { body: { ids: idsOf(changes), to } });
  await chronicle.refresh();
}
