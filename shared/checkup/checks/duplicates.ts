import { intersection } from 'lodash-es';
import type { Candidate } from '../../engine/indexed-book';
import { tidy } from '../../engine/keys/words';
import { type Entry, entryTitle } from '../../lore/entry';
import { fingerprint } from '../../record/fingerprint';
import { type Exam, filterKeys, isConditional, needsNoKey, quote } from '../exam';
import { type Finding, fixOf } from '../finding';

/** A shorter text may well describe two things: paper and parchment, say. */
const SHORTEST_PASTED = 120;

const keySet = (keys: readonly string[]): string[] => keys.map((key) => key.trim().toLowerCase()).sort();

/** Equal for two entries that fire on the same turns and land in the same place. */
const behaviourOf = (entry: Entry): number =>
  fingerprint({ ...entry, uid: 0, title_memo: '', content: '', insertion_order: 0, key: entry.key.toSorted() });

/** Entries that repeat an earlier one's text, or its title and keys. */
export async function duplicates(exam: Exam): Promise<Finding[]> {
  const findings: Finding[] = [];
  const byText = new Map<string, Candidate>();
  const byName = new Map<string, Candidate>();
  for (const candidate of exam.candidates) {
    await exam.pause();
    const { entry } = candidate;
    const text = tidy(candidate.body).trim();
    // One text under different conditions is a way to write "or".
    if (text === '' || isConditional(candidate)) continue;
    const name = JSON.stringify([entry.title_memo.trim(), keySet(entry.key), keySet(filterKeys(entry))]);
    const [twin, namesake] = [byText.get(text), byName.get(name)];
    if (twin) findings.push(...sameText(candidate, twin, exam));
    else if (namesake) findings.push(sameName(candidate, namesake, exam));
    if (!twin) byText.set(text, candidate);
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

function sameText(candidate: Candidate, twin: Candidate, { t }: Exam): Finding[] {
  const { entry, body } = candidate;
  const about = { code: 'duplicate-entry', uid: entry.uid, related: [twin.entry.uid] } as const;
  if (behaviourOf(entry) === behaviourOf(twin.entry)) {
    const message = t`It is a copy of ${nameOf(twin)}, so the model reads the same text twice.`;
    return [{ ...about, severity: 'warning', message, fix: fixOf(t`Switch the copy off`, entry, { enabled: false }) }];
  }
  const together = fireTogether(candidate, twin);
  if (!together && body.length < SHORTEST_PASTED) return [];
  const message = t`It has the same text as ${nameOf(twin)}. When both fire, the model reads it twice.`;
  return [{ ...about, severity: together ? 'warning' : 'note', message }];
}

function sameName({ entry }: Candidate, namesake: Candidate, { t }: Exam): Finding {
  const message = t`It has the same title and keys as ${nameOf(namesake)}, but another text. One may be an old version.`;
  return { code: 'duplicate-entry', uid: entry.uid, severity: 'note', message, related: [namesake.entry.uid] };
}

export function repeatedUids({ book, t }: Exam): Finding[] {
  return [...book.repeats].flatMap(([uid, first]): Finding[] => {
    const original = book.get(first);
    if (!original || !book.get(uid)?.entry.enabled) return [];
    const message = t`It has the same uid in the file as ${nameOf(original)}, so only one of the two can be in a prompt.`;
    return [{ code: 'repeated-uid', uid, severity: 'warning', message, related: [first] }];
  });
}
