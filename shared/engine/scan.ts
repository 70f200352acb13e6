import { RULE_SETS } from '../lore/rule-set';
import type { Contender } from './contender';
import { openCourt } from './court';
import { Hearing } from './hearing';
import type { Candidate } from './indexed-book';
import { RULES } from './rules';
import type { Ports, ScanInput } from './scan-input';
import type { Timer } from './timers';
import type { Obstacle } from './verdict';

export type Winner = Readonly<Omit<Contender, 'obstacle'>>;

/** The verdicts of one scan. The prompt, the record and every explanation are made from these. */
export interface Scan {
  /** In the order in which they were let in. */
  readonly winners: readonly Winner[];
  /** Entries that were judged and stayed out. One that is in neither list had none of its keys in the text. */
  readonly obstacles: ReadonlyMap<Candidate, Obstacle>;
  /** The timers that run on if a reply comes of this scan. */
  readonly timers: readonly Timer[];
  /** Pattern keys that were stopped for taking too long. */
  readonly runaways: ReadonlyMap<Candidate, string>;
}

/** Decides which entries enter the prompt: first from the `sillytavern` books, then from the `roleforge` ones. */
export async function scan(input: ScanInput, ports: Ports): Promise<Scan> {
  const court = openCourt(input, ports);
  const hearings: Hearing[] = [];
  const winnersSoFar = () => hearings.flatMap(({ winners }) => winners);
  for (const ruleSet of RULE_SETS) {
    const books = input.books.filter(({ book }) => book.label.settings.rules === ruleSet);
    if (books.length === 0) continue;
    const hearing = new Hearing(ruleSet, books, court, winnersSoFar());
    await hearing.run();
    hearings.push(hearing);
  }

  const winners = winnersSoFar();
  return {
    winners,
    obstacles: new Map(hearings.flatMap(({ obstacles }) => [...obstacles])),
    timers: court.timers.after(
      winners.map(({ candidate }) => candidate),
      ({ book }) => RULES[book.label.settings.rules].timerUnit,
    ),
    runaways: new Map(hearings.flatMap(({ judge }) => [...judge.matcher.runaways])),
  };
}
