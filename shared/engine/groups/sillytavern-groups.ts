import type { PendingActivation } from '../activation';
import type { GroupRule } from '../verdict';
import { drawByWeight, type GroupContext, markLoser } from './group-context';

interface Group {
  readonly name: string;
  members: PendingActivation[];
  readonly sticky: readonly PendingActivation[];
}

/** The contenders that are still in, with SillyTavern's way of taking one out. */
class Field {
  readonly #order: PendingActivation[];

  constructor(activations: readonly PendingActivation[]) {
    this.#order = [...activations];
  }

  get remaining(): PendingActivation[] {
    return this.#order.filter(({ rejection }) => !rejection);
  }

  /** Taking out an entry that is already out, as when it loses in two groups, takes out the last one in its stead. */
  takeOut(loser: PendingActivation, group: string, by: GroupRule, winner?: PendingActivation): void {
    if (!loser.rejection) {
      markLoser(loser, group, by, winner);
      return;
    }
    while (this.#order.at(-1)?.rejection) this.#order.pop();
    const bystander = this.#order.at(-1);
    if (bystander) markLoser(bystander, group, 'quirk', undefined);
  }

  crown(winner: PendingActivation, { name, members }: Group, by: GroupRule): void {
    for (const member of members) if (member !== winner) this.takeOut(member, name, by, winner);
    winner.group = { group: name, by, rivals: members.length - 1 };
  }
}

/** Inclusion groups as SillyTavern 1.19 decides them, faults included: timers, then scores, then priority or dice. */
export async function resolveSillyTavernGroups(
  activations: readonly PendingActivation[],
  context: GroupContext,
): Promise<PendingActivation[]> {
  const groups = gatherGroups(activations);
  const field = new Field(activations);
  for (const group of groups) applyTimers(group, field, context);
  const open = groups.filter(({ sticky }) => sticky.length === 0);
  for (const group of open) await applyScores(group, field, context);
  // The whole field is compared with the name, so a winner that is in several groups holds none of them.
  const holders = new Map(context.activated.map((winner) => [winner.entry.group, winner]));
  for (const group of open) chooseOne(group, field, holders.get(group.name), context);
  return field.remaining;
}

function gatherGroups(activations: readonly PendingActivation[]): Group[] {
  // An object, because the host's dice reach groups with numbers for names first, as an object lists them.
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

function applyTimers({ name, members, sticky }: Group, field: Field, { isOnCooldown }: GroupContext): void {
  const [holder] = sticky;
  if (holder) {
    for (const member of members) if (!member.sticky) field.takeOut(member, name, 'sticky', holder);
    if (members.length > sticky.length) holder.group = { group: name, by: 'sticky', rivals: members.length - 1 };
  }
  // Outside a group, being sticky outweighs a cooldown. Inside one it does not.
  for (const member of members.filter(isOnCooldown)) field.takeOut(member, name, 'quirk');
}

async function applyScores(group: Group, field: Field, { scoring, score }: GroupContext): Promise<void> {
  const { name, members } = group;
  if (!scoring && !members.some(({ entry }) => entry.useGroupScoring)) return;
  const scores = await Promise.all(members.map(score));
  const best = scores.reduce((a, b) => Math.max(a, b));
  const leader = members[scores.indexOf(best)];
  const isOutscored = ({ entry }: PendingActivation, at: number) =>
    (entry.useGroupScoring ?? scoring) && scores[at] !== best;
  // An entry that names its group twice is a member twice, and is taken out twice.
  const outscored = members.filter(isOutscored);
  for (const member of outscored) field.takeOut(member, name, 'score', leader);
  group.members = members.filter((member, at) => !isOutscored(member, at));
  if (leader && outscored.length > 0) leader.group = { group: name, by: 'score', rivals: members.length - 1 };
}

function chooseOne(group: Group, field: Field, holder: PendingActivation | undefined, { random }: GroupContext): void {
  const { name, members } = group;
  if (holder) {
    for (const member of members) field.takeOut(member, name, 'taken', holder);
    return;
  }
  if (members.length <= 1) return;
  const [prioritised] = members
    .filter(({ entry }) => entry.groupOverride)
    .sort((a, b) => b.entry.insertion_order - a.entry.insertion_order);
  const winner = prioritised ?? drawByWeight(members, random);
  if (winner) field.crown(winner, group, prioritised ? 'priority' : 'roll');
}
