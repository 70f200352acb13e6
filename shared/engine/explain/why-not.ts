import { type Entry, MATCHING_SOURCES, type MatchingSource } from '../../lore/entry';
import { triggersRecursion } from '../activation';
import { EntryEvaluator } from '../entry-evaluator';
import type { Candidate } from '../indexed-book';
import { refOf } from '../indexed-book';
import { MAX_SCAN_DEPTH } from '../keys/scan-text';
import { FIRST_PASS, type Pass } from '../pass';
import { createScanContext } from '../scan-context';
import type { Ports, ScanInput } from '../scan-input';
import type { EntryRef, Rejection } from '../verdict';

/** A key that is present but did not match, and the setting or place that explains it. */
export type NearKey = Readonly<
  { key: string } & (
    | { near: 'case' }
    | { near: 'inside-word' }
    | { near: 'too-far'; messagesAgo: number; depth: number }
    | { near: 'source'; source: MatchingSource }
    | { near: 'entry'; entry: EntryRef }
  )
>;

/** No `rejection` means that the entry passes its gates and keys, so a group, a roll or the budget stopped it. */
export interface WhyNot {
  readonly rejection: Rejection | undefined;
  readonly nearKey?: NearKey;
}

const RECURSION: Pass = { ...FIRST_PASS, kind: 'recursion', round: 1, level: Infinity };

/** Evaluates one entry again after a scan, given the entries that got in. */
export async function whyNot(
  candidate: Candidate,
  injected: readonly Candidate[],
  { input, ports }: { readonly input: ScanInput; readonly ports: Ports },
): Promise<WhyNot> {
  const context = createScanContext(input, ports);
  const { rules } = candidate.book.label.settings;
  const evaluatorWith = (sources: readonly Candidate[]) => {
    const evaluator = new EntryEvaluator(rules, context);
    const text = ({ body }: Candidate) => context.ports.expandMacros(body);
    evaluator.text.addRecursion(sources.map((one) => ({ origin: { in: 'entry', ...refOf(one) }, text: text(one) })));
    return evaluator;
  };
  const sources = injected.filter((one) => canTrigger(one, candidate));
  const evaluator = evaluatorWith(sources);

  const direct = await evaluator.evaluate(candidate, FIRST_PASS);
  if (direct.active) return { rejection: undefined };
  const { reason } = direct.rejection;
  if (reason !== 'no-key-found' && reason !== 'awaits-recursion' && reason !== 'filter') return direct;

  const byKeys = await evaluator.matchKeys(candidate, RECURSION);
  if (byKeys.active) return { rejection: recursionRejection(candidate, evaluator, sources.length > 0) };
  if (byKeys.rejection.reason !== 'no-key-found') return byKeys;
  return { rejection: byKeys.rejection, nearKey: await findNearKey(candidate, evaluatorWith(injected)) };
}

/** `sillytavern` books are scanned first, so the text of a `roleforge` entry cannot trigger one of theirs. */
function canTrigger(source: Candidate, target: Candidate): boolean {
  const { rules } = source.book.label.settings;
  const readable = rules === 'sillytavern' || target.book.label.settings.rules === 'roleforge';
  return readable && triggersRecursion(source);
}

/** Why an entry stayed out although its keys match once recursion text is included. */
function recursionRejection(candidate: Candidate, evaluator: EntryEvaluator, recursed: boolean): Rejection | undefined {
  const level = candidate.entry.delayUntilRecursion;
  if (level && !(recursed && evaluator.recurses(candidate.book))) return { reason: 'awaits-recursion', level };
  if (!evaluator.recurses(candidate.book)) return { reason: 'recursion-off' };
  const gate = evaluator.checkGates(candidate, RECURSION);
  return gate?.active === false ? gate.rejection : undefined;
}

/** Loosens one setting at a time until a key is found. */
async function findNearKey(candidate: Candidate, evaluator: EntryEvaluator): Promise<NearKey | undefined> {
  const { book, entry } = candidate;
  const matchWith = async (loosened: Partial<Entry>, pass = FIRST_PASS) => {
    const loose = { ...candidate, entry: { ...entry, selective: false, ...loosened } };
    const verdict = await evaluator.matchKeys(loose, pass);
    return verdict.active && verdict.cause.reason === 'key'
      ? { key: verdict.cause.key, ...verdict.cause.seen }
      : undefined;
  };

  const otherCase = await matchWith({ caseSensitive: false });
  if (otherCase) return { near: 'case', key: otherCase.key };
  const insideWord = await matchWith({ matchWholeWords: false });
  if (insideWord) return { near: 'inside-word', key: insideWord.key };

  const matches = await Promise.all(entry.key.map((key) => matchWith({ key: [key], depth: MAX_SCAN_DEPTH })));
  const [latest] = matches
    .flatMap((seen) => (seen?.origin?.in === 'message' ? { key: seen.key, messagesAgo: seen.origin.back + 1 } : []))
    .sort((a, b) => a.messagesAgo - b.messagesAgo);
  if (latest) return { near: 'too-far', ...latest, depth: entry.depth ?? evaluator.depthOf(book, FIRST_PASS) };

  const elsewhere = await matchWith({ additional_matching_sources: MATCHING_SOURCES }, RECURSION);
  const origin = elsewhere?.origin;
  if (elsewhere && origin?.in === 'source') return { near: 'source', key: elsewhere.key, source: origin.source };
  if (elsewhere && origin?.in === 'entry') return { near: 'entry', key: elsewhere.key, entry: origin };
  return undefined;
}
