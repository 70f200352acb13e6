import type { NextFunction, Request, Response, Router } from 'express';
import { errorMessage } from '../../shared/errors/error-message';
import { Refusal, type RefusalBody } from '../../shared/errors/refusal';
import { logError } from '../host/log';

function explain(error: unknown): { status: number; body: RefusalBody } {
  if (error instanceof Refusal) return { status: error.status, body: error.toJSON() };
  if (/database or disk is full|ENOSPC/.test(errorMessage(error))) {
    return { status: 507, body: { error: { code: 'disk-full', message: "The server's disk is full." } } };
  }
  // The error's own words could hold a path or stored text, so only the console gets them.
  const message = "RoleForge's plugin failed. SillyTavern's console has the cause.";
  return { status: 500, body: { error: { code: 'internal', message } } };
}

/** Answers with the contract's error, whatever was thrown. */
export function refuse(request: Request, response: Response, error: unknown): void {
  if (request.socket.destroyed) return;
  if (!(error instanceof Refusal)) logError(`answering ${request.method} ${request.path}`, error);
  if (response.headersSent) {
    // Half a download must look broken, not finished.
    response.destroy();
    return;
  }
  // Unless the rest of an upload is read, its sender sees a broken pipe and not the message.
  request.resume();
  const { status, body } = explain(error);
  response.status(status).json(body);
}

/** Call last. Without it, SillyTavern would answer these with a web page. */
export function refuseTheRest(router: Router): void {
  router.use((request: Request, response: Response) => {
    const message = `There is no route ${request.method} ${request.path}. The server plugin may need an update.`;
    refuse(request, response, new Refusal('not-found', message, { code: 'no-route' }));
  });
  router.use((error: unknown, request: Request, response: Response, _next: NextFunction) => {
    const badPath = error instanceof URIError && new Refusal('invalid', 'The path is not properly percent-encoded.');
    refuse(request, response, badPath || error);
  });
}
