import { LIMITS } from '../errors/limits';

export type Named = readonly { readonly name: string }[];

/** A name in the form in which names are compared. */
export const foldCase = (name: string) => name.normalize().trim().toLowerCase();

/** `wanted`, with a number after it if one of the others has that name. */
export function unusedName(wanted: string, others: Named): string {
  const taken = new Set(others.map(({ name }) => foldCase(name)));
  const stem = wanted.slice(0, LIMITS.nameLength - 8);
  let name = wanted;
  for (let number = 2; taken.has(foldCase(name)); number += 1) name = `${stem} ${number}`;
  return name;
}
