import { parsePosition } from '../lore/position';
import type { Activation } from './scan';

const followsHost = ({ candidate }: Activation): boolean => candidate.book.label.settings.rules === 'sillytavern';

/**
 * The winners as SillyTavern must be handed them. It sorts them by falling order and lays each position out
 * backwards, but an outlet forwards. So `roleforge` entries go in reversed, which keeps ties in their book's order,
 * and the entries of each of their outlets go in joined, on the last of them, with the others left empty.
 */
export function arrangeForHost(activations: readonly Activation[]): Activation[] {
  const ours = activations
    .filter((activation) => !followsHost(activation))
    .sort(
      (a, b) => a.entry.insertion_order - b.entry.insertion_order || a.candidate.indexInBook - b.candidate.indexInBook,
    );

  const outlets = new Map<string, Activation[]>();
  for (const activation of ours) {
    if (parsePosition(activation.entry.insertion_position)?.place !== 'outlet') continue;
    const { outletName } = activation.entry;
    if (!outlets.has(outletName)) outlets.set(outletName, []);
    outlets.get(outletName)?.push(activation);
  }
  const joined = new Map<Activation, string>();
  for (const members of outlets.values()) {
    const text = members.flatMap((member) => member.text || []).join('\n');
    for (const member of members) joined.set(member, member === members.at(-1) ? text : '');
  }

  const placed = ours.map((activation) => ({ ...activation, text: joined.get(activation) ?? activation.text }));
  return [...activations.filter(followsHost), ...placed.reverse()];
}
