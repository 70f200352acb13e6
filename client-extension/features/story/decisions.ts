import { storyRoutes } from '../../../shared/contract/story-routes';
import type { Change, Wording } from '../../../shared/story/change';
import { amendmentOf } from '../../../shared/story/findings';
import { findKnown } from '../../../shared/story/known-entities';
import { holds } from '../../../shared/story/overlay';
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

/** One at a time: a newcomer may have got an entry since they were proposed, and that entry is then amended. */
export async function accept(chronicle: Chronicle, open: OpenStory, changes: readonly Change[]): Promise<void> {
  for (const change of changes) {
    const draft = change.kind === 'new' && holds(change, open.order) ? change.draft : undefined;
    const subject = draft && findKnown(open.known(), [draft.title, ...draft.aliases]);
    const amendment = subject && amendmentOf(subject, draft, change.source);
    if (amendment) await rewrite(chronicle, change, amendment);
    await decide(chronicle, [change], subject && !amendment ? 'dismiss' : 'accept');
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
