import { t } from '../../../host/translate';
import type { Library } from '../../../library/library';

/** The worlds and campaigns that a book is assigned to, by name. */
export function usesOf({ worlds, campaigns }: Library, uuid: string): string[] {
  const holds = ({ lorebooks }: { lorebooks: readonly string[] }) => lorebooks.includes(uuid);
  return [
    ...worlds.value.filter(holds).map(({ name }) => t`${name} (world)`),
    ...campaigns.value.filter(holds).map(({ name }) => t`${name} (campaign)`),
  ];
}

export function describeUses(library: Library, uuid: string): string {
  const uses = usesOf(library, uuid);
  return uses.length === 0 ? t`Not in any world or campaign` : t`Used in ${uses.join(', ')}`;
}
