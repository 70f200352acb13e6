import { isEqual, uniqWith } from 'lodash-es';
import { type Change, type ChangeContent, type Proposal, sameTarget } from '../change';
import { isSameSubject } from '../entities/names';
import { GENERATED_LIMITS } from '../limits';

/**
 * Proposals without those that the user has seen: after a swipe, the messages before it are read again.
 * `earlier` are the changes whose sources are in the story.
 */
export function withoutRepeats(proposals: readonly Proposal[], earlier: readonly Change[]): Proposal[] {
  const distinct = joinNamesakes(uniqWith(proposals, isEqual));
  return distinct.filter((proposal) => !earlier.some((change) => repeats(proposal, change)));
}

function repeats(proposal: Proposal, change: Change): boolean {
  const sameMessage = proposal.source?.anchor === change.source?.anchor;
  const turnedDown = change.status === 'dismissed' || change.status === 'undone';
  if (proposal.kind === 'amend') return turnedDown && sameMessage && sameTarget(proposal.target, change.target);
  return (turnedDown || sameMessage) && areOneNewcomer(proposal, change);
}

function areOneNewcomer(one: ChangeContent, other: ChangeContent): boolean {
  return one.kind === 'new' && other.kind === 'new' && isSameSubject(one.draft, other.draft);
}

/** A newcomer who is reported twice gets one entry, anchored to the later of the two messages. */
function joinNamesakes(proposals: readonly Proposal[]): Proposal[] {
  const joined: Proposal[] = [];
  for (const proposal of proposals) {
    const at = joined.findIndex((other) => areOneNewcomer(other, proposal));
    const first = joined[at];
    if (proposal.kind !== 'new' || first?.kind !== 'new') {
      joined.push(proposal);
      continue;
    }
    const content = [...new Set([first.draft.content, proposal.draft.content])].join('\n');
    const later = (proposal.source?.messageId ?? 0) > (first.source?.messageId ?? 0) ? proposal : first;
    joined[at] = { ...later, draft: { ...first.draft, content: content.slice(0, GENERATED_LIMITS.content) } };
  }
  return joined;
}
