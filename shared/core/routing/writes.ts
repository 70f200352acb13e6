import { noop } from 'lodash-es';
import type { Route } from '../../contract/route';
import { routes } from '../../contract/routes';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { faultOf } from '../db/faults';
import type { CoreContext, RunOnce } from '../ports/context';
import { findAnswer, logAnswer } from './answer-log';
import type { RouteName } from './handler';
import type { RouteInput } from './input';
import type { RepeatRule } from './repeat-rule';

/** One write's row in the answer log. */
interface LogRow {
  /** `undefined` unless the write has run before. */
  find(): { readonly answer: unknown } | undefined;
  store(answer: unknown): void;
}

type RepeatRules = Readonly<Partial<Record<RouteName, RepeatRule<never, unknown>>>>;

/** Runs the handler, with the `RunOnce` for its context. */
type Work = (once?: RunOnce) => unknown;

const UNLOGGED: LogRow = { find: () => undefined, store: noop };

function logRow(context: CoreContext, request: string, { reference }: RepeatRule<RouteInput, unknown>): LogRow {
  return {
    find() {
      const logged = findAnswer(context.db, request);
      if (!logged) return undefined;
      if ('answer' in logged) return { answer: reference ? reference.read(context.db, logged.answer) : logged.answer };
      const message = msg`This was stored the first time, and was not done again. Its answer was too large to keep.`;
      throw new Refusal('conflict', message, { code: 'already-stored' });
    },
    store: (answer) => logAnswer(context.db, request, reference ? reference.keep(answer) : answer),
  };
}

/** Runs a handler and logs its answer in one transaction. One that has to wait first resolves to its `FinalStep`. */
async function writeRows(context: CoreContext, route: Route, row: LogRow, work: () => unknown): Promise<unknown> {
  const step = () => {
    const repeated = row.find();
    if (repeated) return { outcome: repeated.answer };
    const outcome = work();
    // If the commit fails, nothing awaits the handler, and an unhandled rejection would shut SillyTavern down.
    if (outcome instanceof Promise) outcome.catch(noop);
    else row.store(outcome);
    return { outcome };
  };
  const { outcome } = await context.commit(() => context.db.transaction(step), route);
  if (!(outcome instanceof Promise)) return outcome;
  const next: unknown = await outcome;
  return writeRows(context, route, row, () => (typeof next === 'function' ? next() : next));
}

/**
 * No transaction can span a snapshot or a restore, and a restore must work while the database does not open. The answer
 * is logged in the same step as the change, since the page may be closed between two steps.
 */
function writeFiles(context: CoreContext, route: Route, row: LogRow, work: Work): Promise<unknown> {
  function once<Answer>(step: () => Answer): Answer {
    const repeated = faultOf(() => context.db) ? undefined : row.find();
    if (repeated) return repeated.answer as Answer;
    const answer = step();
    if (!(answer instanceof Promise)) context.db.transaction(() => row.store(answer));
    return answer;
  }
  return context.commit(() => once(() => work(once)), route);
}

/** Runs one core's writes, each at most once for its request id. */
export class Writes {
  readonly #context: CoreContext;
  readonly #rules: RepeatRules;
  /** The latest attempt of each request that is under way. A repeat waits for it, as it may yet be stored. */
  readonly #underWay = new Map<string, Promise<unknown>>();

  constructor(context: CoreContext, rules: RepeatRules) {
    this.#rules = rules;
    this.#context = context;
  }

  async run(name: RouteName, input: RouteInput, work: Work): Promise<unknown> {
    const context = this.#context;
    const route: Route = routes[name];
    const write = route.stores === 'files' ? writeFiles : writeRows;
    const rule = (this.#rules[name] ?? {}) as RepeatRule<RouteInput, unknown>;
    if (input.requestId === undefined || rule.ownLog) return write(context, route, UNLOGGED, work);

    const action = rule.action?.(input) ?? `${name} ${JSON.stringify(input.params ?? {})}`;
    const request = JSON.stringify([action, input.requestId]);
    const start = () => write(context, route, logRow(context, request, rule), work);
    const attempt = this.#underWay.get(request)?.then(start, start) ?? start();
    this.#underWay.set(request, attempt);
    try {
      return await attempt;
    } finally {
      if (this.#underWay.get(request) === attempt) this.#underWay.delete(request);
      // A repeat leaves its upload unread, and its sender waits until that is taken or dropped.
      if (input.body instanceof ReadableStream) input.body.cancel().catch(noop);
    }
  }
}
