import { seededRandom } from '../../../shared/engine/seeded-random';
import { nativeBook } from '../../support/browser/lore';

const SOUNDS = ['ta', 'ne', 'lo', 'mi', 'rak', 'sul', 'eth', 'or', 'vy', 'dru', 'pel', 'kha', 'im', 'bor', 'ze', 'wix'];
const PLAIN =
  'a narrow track climbs toward the empty tower where shepherds once stored their cheeses and crows now quarrel over bones at dusk'.split(
    ' ',
  );
const KEYS_IN_ENTRY = 5;

/** A made-up word that no other number has. */
export const nameOf = (number: number): string =>
  Array.from({ length: 5 }, (_, place) => SOUNDS[Math.floor(number / 16 ** place) % 16]).join('');

const plainWords = (dice: () => number, count: number): string =>
  Array.from({ length: count }, () => PLAIN[Math.floor(dice() * PLAIN.length)]).join(' ');

export interface Shape {
  readonly size: number;
  /** The share of entries whose keys are patterns. */
  readonly patterns?: number;
  /** Entries name others among this many, so that books of different sizes can be given the same hits. */
  readonly namedAmong?: number;
}

/** Five keys and 100 words an entry. One entry in three names another, so recursion runs for a few rounds. */
export function largeBook({ size, patterns = 0, namedAmong = size }: Shape) {
  const dice = seededRandom(1);
  const entries = Array.from({ length: size }, (_, uid) => {
    const names = Array.from({ length: KEYS_IN_ENTRY }, (_, at) => nameOf(uid * KEYS_IN_ENTRY + at));
    const isPattern = Math.floor((uid + 1) * patterns) > Math.floor(uid * patterns);
    const named = dice() < 1 / 3 ? nameOf(Math.floor(dice() * namedAmong) * KEYS_IN_ENTRY) : '';
    return {
      comment: `entry ${uid}`,
      key: isPattern ? names.map((name) => `/\\b${name}(?:'s|s)?\\b/i`) : names,
      order: uid,
      content: `${plainWords(dice, 100)} ${named} [#${uid}]`,
    };
  });
  return nativeBook(entries);
}

/** Messages of about 150 words, each naming some entries of a `largeBook`. */
export function messagesFor(size: number, count: number, names = 4): string[] {
  const dice = seededRandom(7);
  const sentence = () =>
    `${plainWords(dice, Math.round(148 / names))} ${nameOf(Math.floor(dice() * size) * KEYS_IN_ENTRY + 1)}.`;
  return Array.from({ length: count }, () => Array.from({ length: names }, sentence).join(' '));
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
