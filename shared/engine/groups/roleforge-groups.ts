import { groupsOf } from '../../lore/entry';
import type { PendingActivation } from '../activation';
import { append } from '../collections/append';
import type { GroupRule } from '../verdict';
import { drawByWeight, type GroupContext, markLoser } from './group-context';

/** Keeps one entry per inclusion group: a sticky one, else the highest order, then score, then a weighted draw. */
export async function resolveRoleForgeGroups(
  activations: readonly PendingActivation[],
  context: GroupContext,
): Promise<PendingActivation[]> {
  const occupants = new Map(
    context.activated.flatMap((winner) => groupsOf(winner.entry).map((name) => [name, winner] as const)),
  );
  const groups = new Map<string, PendingActivation[]>();
  for (const activation of activations) {
    for (const name of groupsOf(activation.entry)) {
      const occupant = occupants.get(name);
      if (occupant) markLoser(activation, name, 'taken', occupant);
      append(groups, name, activation);
    }
  }

  for (const [name, all] of groups) {
    const members = all.filter(({ rejection }) => !rejection);
    if (members.length <= 1) continue;
    const { winner, by } = await pickWinner(members, context);
    for (const member of members) if (member !== winner) markLoser(member, name, by, winner);
    if (winner) winner.group = { group: name, by, rivals: members.length - 1 };
  }
  return activations.filter(({ rejection }) => !rejection);
}

async function pickWinner(
  members: readonly PendingActivation[],
  { score, random }: GroupContext,
): Promise<{ winner: PendingActivation | undefined; by: GroupRule }> {
  const measures: [GroupRule, (member: PendingActivation) => number | Promise<number>][] = [
    ['sticky', ({ sticky }) => Number(sticky)],
    ['order', ({ entry }) => entry.insertion_order],
    ['score', score],
  ];
  let tied = members;
  for (const [by, measure] of measures) {
    const values = await Promise.all(tied.map(measure));
    const best = values.reduce((a, b) => Math.max(a, b));
    tied = tied.filter((_, at) => values[at] === best);
    if (tied.length === 1) return { winner: tied[0], by };
  }
  return { winner: drawByWeight(tied, random) ?? tied[0], by: 'roll' };
}
