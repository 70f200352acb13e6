import { RULE_SETS } from '../lore/rule-set';
import type { Activation } from './activation';
import { namingConstants } from './budget/constants-first';
import { reservedTokens } from './budget/reserve';
import { hasAllDecorators } from './decorators/parse-decorators';
import type { Candidate } from './indexed-book';
import { fillOutlets } from './outlets';
import { RuleSetScan } from './rule-set-scan';
import { createScanContext } from './scan-context';
import type { Ports, ScanInput } from './scan-input';
import type { Timer } from './timers';
import type { Rejection } from './verdict';

/** The verdicts of one scan. The prompt, the record and every explanation are made from these. */
export interface ScanResult {
  /** The entries that got in, in activation order. */
  readonly activations: readonly Activation[];
  /** The entries that were evaluated and stayed out. An entry in neither list had none of its keys in the text. */
  readonly rejections: ReadonlyMap<Candidate, Rejection>;
  /** The timers to store if this scan leads to a reply. */
  readonly timers: readonly Timer[];
  /** The regex keys that were stopped for taking too long. */
  readonly runaways: ReadonlyMap<Candidate, string>;
}

/** Decides which entries enter the prompt: first from the `sillytavern` books, then from the `roleforge` ones. */
export async function scan(input: ScanInput, ports: Ports): Promise<ScanResult> {
  const context = createScanContext(input, ports);
  const ruleSetScans: RuleSetScan[] = [];
  const activationsSoFar = () => ruleSetScans.flatMap(({ activations }) => activations);
  for (const ruleSet of RULE_SETS) {
    const books = input.books.filter(({ book }) => book.label.settings.rules === ruleSet);
    if (books.length === 0) continue;
    const reserved = ruleSet === 'sillytavern' ? await reservedTokens(context) : 0;
    const withBudget = { ...context, input: { ...context.input, budget: input.budget - reserved } };
    const ruleSetScan = new RuleSetScan(ruleSet, books, withBudget, activationsSoFar());
    await ruleSetScan.run();
    ruleSetScans.push(ruleSetScan);
  }

  const activations = fillOutlets(await withDecoratedPlaces(activationsSoFar(), input));
  const rejections = ruleSetScans.flatMap((one) => [...one.rejections]);
  const withConstants = namingConstants(activations);
  // A pin starts no timer, so that ending it leaves nothing behind.
  const timed = activations.flatMap(({ candidate, cause }) => (cause.reason === 'pinned' ? [] : candidate));
  return {
    activations,
    rejections: new Map(
      rejections.map(([candidate, one]) => [candidate, withConstants(candidate, withWholeBudget(one, input.budget))]),
    ),
    timers: [...context.timers.after(timed), ...context.groupCooldowns.after(timed)],
    runaways: new Map(ruleSetScans.flatMap(({ evaluator }) => [...evaluator.matcher.runaways])),
  };
}

async function withDecoratedPlaces(activations: Activation[], input: ScanInput): Promise<Activation[]> {
  if (!activations.some(({ candidate }) => hasAllDecorators(candidate.entry))) return activations;
  return (await import('./decorators/place-decorated')).placeDecorated(activations, input);
}

/** A rejection names the user's own budget, and not what was left of it beside the reserved tokens. */
function withWholeBudget(rejection: Rejection, limit: number): Rejection {
  return rejection.reason === 'over-budget' && rejection.budget === 'shared' ? { ...rejection, limit } : rejection;
}
