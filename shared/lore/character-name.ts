import { foldCase } from './unused-name';

export const sameCharacterName = (one: string, other: string): boolean => foldCase(one) === foldCase(other);

/** Whether something that only `names` know may reach this speaker. With no speaker, only what everyone knows may. */
export function isKnownTo(names: readonly string[], speaker: string | undefined): boolean {
  return names.length === 0 || (speaker !== undefined && names.some((name) => sameCharacterName(name, speaker)));
}

/**
 * Whether SillyTavern could have given this avatar file to a character of this name. It leaves out what a file name
 * cannot hold, numbers a second card of the same name, and prefixes those that it ships.
 */
export function isFileOfName(file: string, name: string): boolean {
  const stem = foldCase(name.replace(/[\\/:*?"<>|]/g, ''));
  const given = foldCase(file).replace(/^default_/, '');
  return stem !== '' && given.startsWith(stem) && /^_?\d*$/.test(given.slice(stem.length));
}
