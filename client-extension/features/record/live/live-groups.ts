import { partition, reject } from 'lodash-es';
import type { LoreRecord, RecordedEntry } from '../../../../shared/record/record';
import { entriesOnlyIn } from '../../../../shared/record/recorded-entries';

export interface LiveGroups {
  /** In the next prompt only because of the message being typed. */
  readonly brought: readonly RecordedEntry[];
  /** In the next prompt whatever is typed. */
  readonly staying: readonly RecordedEntry[];
  /** In the last reply, and not in the next. */
  readonly leaving: readonly RecordedEntry[];
  /** They fire, but have no place in the prompt. */
  readonly unplaced: readonly RecordedEntry[];
}

/** `typed` and `blank` are previews with and without the words in the message box, and `last` is the last reply's record. */
export function liveGroups(typed: LoreRecord, blank: LoreRecord, last: LoreRecord | undefined): LiveGroups {
  const [unplaced, placed] = partition(typed.entries, 'unplaced');
  const brought = new Set(entriesOnlyIn({ entries: placed }, blank));
  return {
    brought: [...brought],
    staying: placed.filter((entry) => !brought.has(entry)),
    leaving: entriesOnlyIn({ entries: reject(last?.entries, 'unplaced') }, typed),
    unplaced,
  };
}
