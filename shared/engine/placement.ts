import { parsePosition } from '../lore/position';
import type { Winner } from './scan';

const followsHost = ({ candidate }: Winner): boolean => candidate.book.label.settings.rules === 'sillytavern';

/**
 * The winners as SillyTavern must be handed them. It sorts them by falling order and lays each position out
 * backwards, but an outlet forwards. So `roleforge` entries go in reversed, which keeps ties in their book's order,
 * and the entries of each of their outlets go in joined, on the last of them, with the others left empty.
 */
export function place(winners: readonly Winner[]): Winner[] {
  const ours = winners
    .filter((winner) => !followsHost(winner))
    .sort((a, b) => a.entry.insertion_order - b.entry.insertion_order || a.candidate.place - b.candidate.place);

  const outlets = new Map<string, Winner[]>();
  for (const winner of ours) {
    if (parsePosition(winner.entry.insertion_position)?.place !== 'outlet') continue;
    const { outletName } = winner.entry;
    if (!outlets.has(outletName)) outlets.set(outletName, []);
    outlets.get(outletName)?.push(winner);
  }
  const joined = new Map<Winner, string>();
  for (const members of outlets.values()) {
    const text = members.flatMap((member) => member.text || []).join('\n');
    for (const member of members) joined.set(member, member === members.at(-1) ? text : '');
  }

  const placed = ours.map((winner) => ({ ...winner, text: joined.get(winner) ?? winner.text }));
  return [...winners.filter(followsHost), ...placed.reverse()];
}
