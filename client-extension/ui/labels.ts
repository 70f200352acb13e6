import { t } from '../host/translate';

export function entriesLabel(count: number): string {
  return count === 1 ? t`1 entry` : t`${count.toLocaleString()} entries`;
}

export function booksLabel(count: number): string {
  return count === 1 ? t`1 book` : t`${count.toLocaleString()} books`;
}

/** A stored time, as the user's browser writes dates. */
export function timeLabel(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}
