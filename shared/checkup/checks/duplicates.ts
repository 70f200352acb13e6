import { intersection } from 'lodash-es';
import { type Candidate, needsNoKey } from '../../engine/indexed-book';
import { normalizeSpelling } from '../../engine/keys/words';
import { entryTitle } from '../../lore/entry';
import { fingerprint } from '../../record/fingerprint';
import { type CheckupContext, quote } from '../checkup-context';
import { dependsOnChance, filterKeys, isConditional } from '../entry-traits';
import { type Finding, fixOf } from '../finding';

/** A shorter text may well describe two things: paper and parchment, say. */
const SHORTEST_PASTED = 120;

const keySet = (keys: readonly string[]): string[] => keys.map((key) => key.trim().toLowerCase()).sort();

/** Equal for two entries that fire on the same turns and land in the same place. */
function behaviourOf({ entry, decorators }: Candidate): number {
  const content = decorators.join('\n');
  return fingerprint({ ...entry, uid: 0, title_memo: '', content, insertion_order: 0, key: entry.key.toSorted() });
}

/** The entries that have one text. */
class Twins {
  /** The first whose keys alone decide. One text under different conditions is a way to write "or". */
  firstPlain: Candidate | undefined;
  readonly #first: Candidate;
  /** Made only once there is a second, as most texts stand alone. */
  #byBehaviour: Map<number, Candidate> | undefined;

  constructor(first: Candidate) {
    this.#first = first;
  }

  /** Takes one in, and gives the earlier entry of which it is an exact copy. */
  originalOf(candidate: Candidate): Candidate | undefined {
    if (candidate === this.#first) return undefined;
    this.#byBehaviour ??= new Map([[behaviourOf(this.#first), this.#first]]);
    const behaviour = behaviourOf(candidate);
    const original = this.#byBehaviour.get(behaviour);
    if (!original) this.#byBehaviour.set(behaviour, candidate);
    return original;
  }
}

/** Entries that repeat an earlier one's text, or its title and keys. */
export async function duplicates(context: CheckupContext): Promise<Finding[]> {
  const findings: Finding[] = [];
  const byText = new Map<string, Twins>();
  const byName = new Map<string, Candidate>();
  for (const candidate of context.candidates) {
    await context.pause();
    const { entry } = candidate;
    const text = normalizeSpelling(candidate.body).trim();
    // A copy of an entry that is left to chance is a second chance, which may be meant.
    if (text === '' || dependsOnChance(entry)) continue;
    const twins = byText.get(text) ?? new Twins(candidate);
    byText.set(text, twins);
    const original = twins.originalOf(candidate);
    if (original) findings.push(exactCopy(candidate, original, context));
    if (original || isConditional(candidate)) continue;

    const name = JSON.stringify([entry.title_memo.trim(), keySet(entry.key), keySet(filterKeys(entry))]);
    const namesake = byName.get(name);
    if (twins.firstPlain) findings.push(...sameText(candidate, twins.firstPlain, context));
    else if (namesake) findings.push(sameName(candidate, namesake, context));
    twins.firstPlain ??= candidate;
    if (!namesake && entry.key.some(Boolean) && !needsNoKey(candidate)) byName.set(name, candidate);
  }
  return findings;
}

const nameOf = ({ entry }: Candidate): string => `${quote(entryTitle(entry))} (#${entry.uid})`;

function fireTogether(one: Candidate, other: Candidate): boolean {
  return (
    needsNoKey(one) || needsNoKey(other) || intersection(keySet(one.entry.key), keySet(other.entry.key)).length > 0
  );
}

const repeating = ({ entry }: Candidate, earlier: Candidate) =>
  ({ code: 'duplicate-entry', uid: entry.uid, related: [earlier.entry.uid] }) as const;

function exactCopy(copy: Candidate, original: Candidate, { t }: CheckupContext): Finding {
  const message = t`It is a copy of ${nameOf(original)}, so the model reads the same text twice.`;
  const fix = fixOf(t`Switch the copy off`, copy.entry, { enabled: false });
  return { ...repeating(copy, original), severity: 'warning', message, fix };
}

function sameText(candidate: Candidate, twin: Candidate, { t }: CheckupContext): Finding[] {
  const together = fireTogether(candidate, twin);
  if (!together && candidate.body.length < SHORTEST_PASTED) return [];
  const message = t`It has the same text as ${nameOf(twin)}. When both fire, the model reads it twice.`;
  return [{ ...repeating(candidate, twin), severity: together ? 'warning' : 'note', message }];
}

function sameName(candidate: Candidate, namesake: Candidate, { t }: CheckupContext): Finding {
  const message = t`It has the same title and keys as ${nameOf(namesake)}, but another text. One may be an old version.`;
  return { ...repeating(candidate, namesake), severity: 'note', message };
}

export function repeatedUids({ book, t }: CheckupContext): Finding[] {
  return [...book.duplicateUids].flatMap(([uid, first]): Finding[] => {
    const original = book.get(first);
    if (!original || !book.get(uid)?.entry.enabled) return [];
    const message = t`It has the same uid in the file as ${nameOf(original)}, so only one of the two can be in a prompt.`;
    return [{ code: 'repeated-uid', uid, severity: 'warning', message, related: [first] }];
  });
}
