import type { PendingActivation } from '../activation';
import type { GroupRule } from '../verdict';
import { drawByWeight, type GroupContext, markLoser } from './group-context';

interface Group {
  readonly name: string;
  members: PendingActivation[];
  readonly sticky: readonly PendingActivation[];
}

/** A pass's pending activations, with SillyTavern's way of removing one. */
class PendingList {
  readonly #order: PendingActivation[];

  constructor(activations: readonly PendingActivation[]) {
    this.#order = [...activations];
  }

  get remaining(): PendingActivation[] {
    return this.#order.filter(({ rejection }) => !rejection);
  }

  /**
   * Removing an entry twice, as when it loses in two groups, removes the list's last entry instead, as SillyTavern
   * does.
   */
  remove(loser: PendingActivation, group: string, by: GroupRule, winner?: PendingActivation): void {
    if (!loser.rejection) {
      markLoser(loser, group, by, winner);
      return;
    }
    while (this.#order.at(-1)?.rejection) this.#order.pop();
    const last = this.#order.at(-1);
    if (last) markLoser(last, group, 'quirk', undefined);
  }

  setWinner(winner: PendingActivation, { name, members }: Group, by: GroupRule): void {
    for (const member of members) if (member !== winner) this.remove(member, name, by, winner);
    winner.group = { group: name, by, rivals: members.length - 1 };
  }
}

/**
 * Resolves inclusion groups as SillyTavern 1.19 does, bugs included: by timers, then scores, then priority or weight.
 */
export async function resolveSillyTavernGroups(
  activations: readonly PendingActivation[],
  context: GroupContext,
): Promise<PendingActivation[]> {
  const groups = gatherGroups(activations);
  const pending = new PendingList(activations);
  for (const group of groups) applyTimers(group, pending, context);
  const undecided = groups.filter(({ sticky }) => sticky.length === 0);
  for (const group of undecided) await applyScores(group, pending, context);
  // SillyTavern compares an entry's whole `group` string with the name, so an entry in several groups occupies none.
  const occupants = new Map(context.activated.map((winner) => [winner.entry.group, winner]));
  for (const group of undecided) chooseOne(group, pending, occupants.get(group.name), context);
  return pending.remaining;
}

function gatherGroups(activations: readonly PendingActivation[]): Group[] {
  // Not a Map: SillyTavern uses an object, so it rolls for groups with numeric names first.
  const byName: Record<string, PendingActivation[]> = Object.create(null);
  for (const activation of activations) {
    for (const name of activation.entry.group.split(/,\s*/).filter(Boolean)) {
      byName[name] ??= [];
      byName[name].push(activation);
    }
  }
  return Object.entries(byName).map(([name, members]) => ({
    name,
    members,
    sticky: members.filter(({ sticky }) => sticky),
  }));
}

function applyTimers({ name, members, sticky }: Group, pending: PendingList, { isOnCooldown }: GroupContext): void {
  const [occupant] = sticky;
  if (occupant) {
    for (const member of members) if (!member.sticky) pending.remove(member, name, 'sticky', occupant);
    if (members.length > sticky.length) occupant.group = { group: name, by: 'sticky', rivals: members.length - 1 };
  }
  // Sticky overrides a cooldown everywhere else, but SillyTavern drops a group member that has both.
  for (const member of members.filter(isOnCooldown)) pending.remove(member, name, 'quirk');
}

async function applyScores(group: Group, pending: PendingList, { scoring, score }: GroupContext): Promise<void> {
  const { name, members } = group;
  if (!scoring && !members.some(({ entry }) => entry.useGroupScoring)) return;
  const scores = await Promise.all(members.map(score));
  const best = scores.reduce((a, b) => Math.max(a, b));
  const leader = members[scores.indexOf(best)];
  const isOutscored = ({ entry }: PendingActivation, at: number) =>
    (entry.useGroupScoring ?? scoring) && scores[at] !== best;
  // An entry that names its group twice is a member twice, and is removed twice.
  const outscored = members.filter(isOutscored);
  for (const member of outscored) pending.remove(member, name, 'score', leader);
  group.members = members.filter((member, at) => !isOutscored(member, at));
  if (leader && outscored.length > 0) leader.group = { group: name, by: 'score', rivals: members.length - 1 };
}

function chooseOne(
  group: Group,
  pending: PendingList,
  occupant: PendingActivation | undefined,
  { random }: GroupContext,
): void {
  const { name, members } = group;
  if (occupant) {
    for (const member of members) pending.remove(member, name, 'taken', occupant);
    return;
  }
  if (members.length <= 1) return;
  const [prioritised] = members
    .filter(({ entry }) => entry.groupOverride)
    .sort((a, b) => b.entry.insertion_order - a.entry.insertion_order);
  const winner = prioritised ?? drawByWeight(members, random);
  if (winner) pending.setWinner(winner, group, prioritised ? 'priority' : 'roll');
}
