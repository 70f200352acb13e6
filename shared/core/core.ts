import { isWrite, type Route } from '../contract/route';
import { routes } from '../contract/routes';
import { Refusal } from '../errors/refusal';
import { createHandlers } from './handlers';
import { CoreContext, type RunOnce } from './ports/context';
import type { CorePorts } from './ports/ports';
import { REPEAT_RULES } from './repeat-rules';
import type { Handler } from './routing/handler';
import { readInput } from './routing/input';
import { matchRoute } from './routing/match-route';
import type { CoreRequest, CoreResponse } from './routing/messages';
import { errorResponse, successResponse } from './routing/responses';
import { Writes } from './routing/writes';

/** One account's library. It answers every route of the table; the event stream is the home's. */
export interface Core {
  /** Never rejects: a failure is an error response. Abort `signal` when the caller disconnects. */
  handle(request: CoreRequest, signal: AbortSignal): Promise<CoreResponse>;
}

export function createCore(ports: CorePorts): Core {
  const handlers = createHandlers(ports);
  const writes = new Writes(new CoreContext(ports), REPEAT_RULES);

  async function respond(request: CoreRequest, signal: AbortSignal): Promise<CoreResponse> {
    const { name, params } = matchRoute(request);
    // `Handlers` has checked each handler against its route. TypeScript cannot follow that through a runtime name.
    const handler = handlers[name] as Handler<Route>;
    const input = await readInput(routes[name], request, params);
    const work = (once?: RunOnce) => {
      const context = new CoreContext(ports, input.jobId, once);
      // A job may have been cancelled while it waited behind another.
      context.job.throwIfCancelled();
      return handler(input as Parameters<typeof handler>[0], context, signal);
    };
    try {
      return successResponse(routes[name], await (isWrite(routes[name]) ? writes.run(name, input, work) : work()));
    } catch (error) {
      throw ports.database.diagnose(error) ?? error;
    }
  }

  return {
    handle: (request, signal) =>
      respond(request, signal).catch((error) => {
        const isUnexpected = !(error instanceof Refusal) && !signal.aborted;
        if (isUnexpected) ports.log(`answering ${request.method} ${request.path}`, error);
        return errorResponse(error);
      }),
  };
}
