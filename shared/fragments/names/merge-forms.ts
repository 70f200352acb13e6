import { isCommon, isEveryday } from '../../engine/forgiving/common-words';
import { isGivenName } from '../../engine/forgiving/word-classes';
import type { NameCandidate } from './candidates';
import { hasTitle } from './is-name';
import { PARTICLES, TITLES } from './name-words';

/** One way in which a name is written. */
export interface NameForm {
  readonly key: string;
  /** The keys that may be short for it. */
  readonly shortForms: readonly string[];
  /** The documents that have it. Empty for a lore entry's key. */
  readonly documents: ReadonlySet<number>;
}

/** Whether a name of several words is written as a person's. */
function isPersonal(words: readonly string[], candidates: ReadonlyMap<string, NameCandidate>): boolean {
  const [first = ''] = words;
  const whole = candidates.get(words.join(' '));
  if (hasTitle(words)) return true;
  if (whole?.afterThe) return false;
  if (isGivenName(first) || !words.some(isCommon)) return true;
  return Boolean(whole?.asPerson || candidates.get(first)?.asPerson);
}

/** Every way to leave words out of a name, as `Captain Voss` does of `Captain Mirabel Voss`. */
function shortenings(words: readonly string[]): string[] {
  const all = words.reduce<string[]>((kept, word) => kept.flatMap((start) => [start, `${start} ${word}`]), ['']);
  return all.slice(1, -1).map((key) => key.trim());
}

/**
 * Any part of a person's name may stand for them. A thing may go by its noun, as "the Order" and "the Bull" do, but
 * `Vald` does not stand for the Vald Calendar. `candidates` are those of the name's document.
 */
export function shortFormsOf(key: string, candidates: ReadonlyMap<string, NameCandidate>): string[] {
  const words = key.split(' ');
  if (words.length === 1) return [];
  if (words[1] === 'of') return words.slice(0, 1);
  const mayStandAlone = (short: string) =>
    short.length > 2 &&
    !PARTICLES.has(short) &&
    (hasTitle(words) || !isEveryday(short) || candidates.get(short)?.asPerson);
  if (isPersonal(words, candidates)) return shortenings(words).filter(mayStandAlone);
  const [whole, noun] = [candidates.get(key), candidates.get(words.at(-1) ?? '')];
  return whole && noun && noun.afterThe > 0 && noun.uses < whole.uses ? [...noun.words] : [];
}

/** For each short form, the fullest forms that it may stand for. */
export function fullFormsByShortForm(forms: readonly NameForm[]): Map<string, NameForm[]> {
  const isShort = new Set(forms.flatMap(({ shortForms }) => shortForms));
  const fullForms = new Map<string, NameForm[]>();
  for (const form of forms.filter(({ key }) => !isShort.has(key))) {
    for (const key of new Set(form.shortForms)) {
      if (!fullForms.get(key)?.push(form)) fullForms.set(key, [form]);
    }
  }
  return fullForms;
}

/**
 * The key of the name that a form belongs to, in one document. A surname that two people share stays a name of its own,
 * since a wrong guess would mislead whoever is solving a mystery. "The King" is never a king of another document.
 */
export function fullFormOf(key: string, document: number, fullForms: ReadonlyMap<string, readonly NameForm[]>): string {
  const possible = fullForms.get(key) ?? [];
  const isLocal = TITLES.has(key) || (isCommon(key) && !isGivenName(key));
  const [only, other] = isLocal ? possible.filter(({ documents }) => documents.has(document)) : possible;
  return only && !other ? only.key : key;
}
