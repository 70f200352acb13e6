import { type Entry, MATCHING_SOURCES, type MatchingSource } from '../../lore/entry';
import { EntryEvaluator, FIRST_PASS, type Pass } from '../entry-evaluator';
import type { Candidate } from '../indexed-book';
import { refOf } from '../indexed-book';
import { MAX_SCAN_DEPTH } from '../keys/scan-text';
import { createScanContext } from '../scan-context';
import type { Ports, ScanInput } from '../scan-input';
import type { EntryRef, Rejection } from '../verdict';

/** Where a key stands that the scan did not count. */
export type NearKey = Readonly<
  { key: string } & (
    | { near: 'case' }
    | { near: 'inside-word' }
    | { near: 'too-far'; messagesAgo: number; depth: number }
    | { near: 'source'; source: MatchingSource }
    | { near: 'entry'; entry: EntryRef }
  )
>;

/** An `obstacle` of `undefined` means that it would be put forward, so a group, a die or a budget stopped it. */
export interface WhyNot {
  readonly rejection: Rejection | undefined;
  readonly nearKey?: NearKey;
}

const RECURSION: Pass = { ...FIRST_PASS, kind: 'recursion', round: 1, level: Infinity };

/** Judges one entry again, after the fact, given the entries that did get in. */
export async function whyNot(
  candidate: Candidate,
  injected: readonly Candidate[],
  { input, ports }: { readonly input: ScanInput; readonly ports: Ports },
): Promise<WhyNot> {
  const context = createScanContext(input, ports);
  const { rules } = candidate.book.label.settings;
  const evaluatorWith = (feeders: readonly Candidate[]) => {
    const evaluator = new EntryEvaluator(rules, context);
    const text = ({ body }: Candidate) => context.ports.expandMacros(body);
    evaluator.text.addRecursion(feeders.map((one) => ({ origin: { in: 'entry', ...refOf(one) }, text: text(one) })));
    return evaluator;
  };
  const feeders = injected.filter((one) => feeds(one, candidate));
  const evaluator = evaluatorWith(feeders);

  const direct = await evaluator.evaluate(candidate, FIRST_PASS);
  if (direct.active) return { rejection: undefined };
  const { reason } = direct.rejection;
  if (reason !== 'no-key-found' && reason !== 'awaits-recursion' && reason !== 'filter') return direct;

  const byKeys = await evaluator.matcher.match(candidate, evaluator.haystackOf(candidate, RECURSION));
  if (byKeys.active) return { rejection: recursionRejection(candidate, evaluator, feeders.length > 0) };
  if (byKeys.rejection.reason !== 'no-key-found') return byKeys;
  return { rejection: byKeys.rejection, nearKey: await findNearKey(candidate, evaluatorWith(injected)) };
}

function feeds({ entry, book }: Candidate, reader: Candidate): boolean {
  const { rules, recursive_scanning } = book.label.settings;
  const readable = rules === 'sillytavern' || reader.book.label.settings.rules === 'roleforge';
  return readable && !entry.preventRecursion && recursive_scanning !== false;
}

/** For an entry whose keys are there once recursion is counted. */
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
  const look = async (loosened: Partial<Entry>, pass = FIRST_PASS) => {
    const loose = { ...candidate, entry: { ...entry, selective: false, ...loosened } };
    const verdict = await evaluator.matcher.match(loose, evaluator.haystackOf(loose, pass));
    return verdict.active && verdict.cause.reason === 'key'
      ? { key: verdict.cause.key, ...verdict.cause.seen }
      : undefined;
  };

  const otherCase = await look({ caseSensitive: false });
  if (otherCase) return { near: 'case', key: otherCase.key };
  const insideWord = await look({ matchWholeWords: false });
  if (insideWord) return { near: 'inside-word', key: insideWord.key };

  const matches = await Promise.all(entry.key.map((key) => look({ key: [key], depth: MAX_SCAN_DEPTH })));
  const [latest] = matches
    .flatMap((seen) => (seen?.origin?.in === 'message' ? { key: seen.key, messagesAgo: seen.origin.back + 1 } : []))
    .sort((a, b) => a.messagesAgo - b.messagesAgo);
  if (latest) return { near: 'too-far', ...latest, depth: entry.depth ?? evaluator.depthOf(book, FIRST_PASS) };

  const elsewhere = await look({ additional_matching_sources: MATCHING_SOURCES }, RECURSION);
  const origin = elsewhere?.origin;
  if (elsewhere && origin?.in === 'source') return { near: 'source', key: elsewhere.key, source: origin.source };
  if (elsewhere && origin?.in === 'entry') return { near: 'entry', key: elsewhere.key, entry: origin };
  return undefined;
}
