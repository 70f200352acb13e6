import { groupsOf } from '../../lore/entry';
import type { Contender } from '../contender';
import type { GroupRule } from '../verdict';
import { type Contest, drawByWeight, markLoser } from './contest';

/** One entry to a group: a sticky one keeps its place; else the highest order, then score, then a weighted draw. */
export async function contestByRank(contenders: readonly Contender[], contest: Contest): Promise<Contender[]> {
  const holders = new Map(
    contest.winners.flatMap((winner) => groupsOf(winner.entry).map((name) => [name, winner] as const)),
  );
  const groups = new Map<string, Contender[]>();
  for (const contender of contenders) {
    for (const name of groupsOf(contender.entry)) {
      const holder = holders.get(name);
      if (holder) markLoser(contender, name, 'taken', holder);
      if (!groups.has(name)) groups.set(name, []);
      groups.get(name)?.push(contender);
    }
  }

  for (const [name, all] of groups) {
    const members = all.filter(({ obstacle }) => !obstacle);
    if (members.length <= 1) continue;
    const { winner, by } = await pickWinner(members, contest);
    for (const member of members) if (member !== winner) markLoser(member, name, by, winner);
    if (winner) winner.group = { group: name, by, rivals: members.length - 1 };
  }
  return contenders.filter(({ obstacle }) => !obstacle);
}

async function pickWinner(
  members: readonly Contender[],
  { score, random }: Contest,
): Promise<{ winner: Contender | undefined; by: GroupRule }> {
  const measures: [GroupRule, (member: Contender) => number | Promise<number>][] = [
    ['sticky', ({ sticky }) => Number(sticky)],
    ['order', ({ entry }) => entry.insertion_order],
    ['score', score],
  ];
  let level = members;
  for (const [by, measure] of measures) {
    const values = await Promise.all(level.map(measure));
    const best = values.reduce((a, b) => Math.max(a, b));
    level = level.filter((_, at) => values[at] === best);
    if (level.length === 1) return { winner: level[0], by };
  }
  return { winner: drawByWeight(level, random) ?? level[0], by: 'roll' };
}
