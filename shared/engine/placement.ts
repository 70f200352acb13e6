import { depthIn, parsePosition } from '../lore/position';
import type { Activation } from './activation';
import { append } from './collections/append';

const followsHost = ({ candidate }: Activation): boolean => candidate.book.label.settings.rules === 'sillytavern';

/** The depth at which an entry goes among the messages, if it does. */
export function depthOf({ entry }: Activation): number | undefined {
  return depthIn(entry.insertion_position);
}

/** The depths at which "Order before role" takes effect: a book with that setting has an entry there, and roles differ. */
export function depthsByOrder(activations: readonly Activation[]): Set<number> {
  const asked = new Set(
    activations.flatMap((one) => (one.candidate.book.label.settings.order_before_role ? (depthOf(one) ?? []) : [])),
  );
  const rolesAt = (depth: number) =>
    new Set(
      activations.flatMap(({ entry }) => {
        const position = parsePosition(entry.insertion_position);
        return position?.place === 'depth' && position.depth === depth ? position.role : [];
      }),
    );
  return new Set([...asked].filter((depth) => rolesAt(depth).size > 1));
}

/**
 * Orders the activations for SillyTavern, which sorts them by descending order and then lays out every position in
 * reverse, except outlets. So `roleforge` entries are passed reversed, which keeps ties in their book's order. The
 * texts of each of their outlets are joined on its last entry, and its other entries are left empty.
 */
export function arrangeForHost(activations: readonly Activation[]): Activation[] {
  const ours = activations
    .filter((activation) => !followsHost(activation))
    .sort(
      (a, b) => a.entry.insertion_order - b.entry.insertion_order || a.candidate.indexInBook - b.candidate.indexInBook,
    );

  const outlets = new Map<string, Activation[]>();
  for (const activation of ours) {
    const { insertion_position, outletName } = activation.entry;
    if (parsePosition(insertion_position)?.place === 'outlet') append(outlets, outletName, activation);
  }
  const joined = new Map<Activation, string>();
  for (const members of outlets.values()) {
    const text = members.flatMap((member) => member.text || []).join('\n');
    for (const member of members) joined.set(member, member === members.at(-1) ? text : '');
  }

  const placed = ours.map((activation) => ({ ...activation, text: joined.get(activation) ?? activation.text }));
  return [...activations.filter(followsHost), ...placed.reverse()];
}
