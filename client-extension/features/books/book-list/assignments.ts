import { t } from '../../../host/translate';
import type { Library } from '../../../library/library';

/** The worlds and campaigns that a book is assigned to, by name. */
export function assignmentsOf({ worlds, campaigns }: Library, uuid: string): string[] {
  const hasBook = ({ lorebooks }: { lorebooks: readonly string[] }) => lorebooks.includes(uuid);
  return [
    ...worlds.value.filter(hasBook).map(({ name }) => t`${name} (world)`),
    ...campaigns.value.filter(hasBook).map(({ name }) => t`${name} (campaign)`),
  ];
}

export function describeAssignments(library: Library, uuid: string): string {
  const assignments = assignmentsOf(library, uuid);
  return assignments.length === 0 ? t`Not in any world or campaign` : t`Used in ${assignments.join(', ')}`;
}
