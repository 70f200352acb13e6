import { t } from '../translate';

function booleanOf(text: string): boolean | undefined {
  if (/^(?:on|true|yes|1)$/i.test(text)) return true;
  return /^(?:off|false|no|0)$/i.test(text) ? false : undefined;
}

/** Reads the text after a command as on or off. `undefined` if there is none. */
export function switchArgument(text: string): boolean | undefined {
  const isOn = booleanOf(text);
  if (isOn === undefined && text !== '') throw new Error(t`Give on or off, not “${text}”.`);
  return isOn;
}

/** Reads a named argument as true or false. `undefined` if it was left out. */
export function booleanArgument(name: string, text = ''): boolean | undefined {
  const value = booleanOf(text);
  if (value === undefined && text !== '') throw new Error(t`${name} takes true or false, not “${text}”.`);
  return value;
}

export function bookArgument({ book }: { readonly book?: string }): string {
  if (!book) throw new Error(t`Say which book, as in book="My book".`);
  return book;
}

/** Parses a uid strictly: a search that found nothing pipes `''`, which `Number` would read as uid 0. */
export function uidArgument(text = ''): number {
  if (!/^\d+$/.test(text)) throw new Error(t`Expected an entry’s uid, a whole number, not “${text}”.`);
  return Number(text);
}
