import type { Request, Response, Router } from 'express';
import type { Output, Parsed, Route } from '../../shared/contract/route';
import type { Download } from '../../shared/formats/download';
import type { Account } from '../account/account';
import type { Accounts } from '../host/accounts';
import { guarded } from '../host/log';
import { startDownload } from './download';
import { readInput } from './input';
import { sendJson } from './json-answer';
import { refuse } from './refusals';

/** Throw a `Refusal` to refuse. `signal` aborts when the caller has gone. */
type Handler<R extends Route> = (
  input: Parsed<R>,
  account: Account,
  signal: AbortSignal,
) => Output<R> | Promise<Output<R>>;

type RawHandler = (request: Request, response: Response, account: Account, signal: AbortSignal) => void | Promise<void>;

/** The one way to add a route. A rejected promise in a plugin shuts SillyTavern down, and none gets past this. */
export interface Serve {
  <R extends Route>(route: R, handle: Handler<NoInfer<R>>): void;
  /** For a route that streams, and so reads its request and writes its answer itself. */
  raw(route: Pick<Route, 'method' | 'path'>, handle: RawHandler): void;
}

async function answer(route: Route, response: Response, output: unknown): Promise<void> {
  response.status(route.status ?? 200);
  if (route.output.kind === 'json') return sendJson(response, JSON.stringify(output ?? null));
  const { filename, contentType, bytes } = output as Download;
  startDownload(response, filename, contentType);
  response.end(bytes);
}

/** The caller may have gone while SillyTavern was still signing it in, and then no `close` is to come. */
function whileCallerStays(request: Request, response: Response): AbortSignal {
  if (request.socket.destroyed) return AbortSignal.abort();
  const caller = new AbortController();
  response.once('close', () => caller.abort());
  return caller.signal;
}

export function createServe(router: Router, accounts: Accounts): Serve {
  async function run(handle: RawHandler, request: Request, response: Response): Promise<void> {
    response.setHeader('Cache-Control', 'no-store');
    const account = accounts.of(request);
    try {
      await handle(request, response, account, whileCallerStays(request, response));
    } catch (error) {
      throw account.storage.diagnose(error) ?? error;
    }
  }

  const raw: Serve['raw'] = ({ method, path }, handle) => {
    router[method.toLowerCase() as Lowercase<typeof method>](path, (request, response) => {
      run(handle, request, response).catch((error) => guarded('refusing', () => refuse(request, response, error)));
    });
  };

  const serve = <R extends Route>(route: R, handle: Handler<R>) =>
    raw(route, async (request, response, account, signal) => {
      await answer(route, response, await handle(await readInput(route, request), account, signal));
    });

  return Object.assign(serve, { raw });
}
