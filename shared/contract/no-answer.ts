import { msg } from '../errors/message';
import { Refusal } from '../errors/refusal';

/** The codes of a request that no handler of the core has run, or whose answer was lost on its way. */
export const NO_ANSWER = { unreachable: 'unreachable', noRoute: 'no-route', signedOut: 'signed-out' } as const;

export function unreachable(message = msg`The library cannot be reached. Check that SillyTavern is running.`): Refusal {
  return new Refusal('unavailable', message, { code: NO_ANSWER.unreachable });
}

export function sessionEnded(): Refusal {
  const message = msg`SillyTavern no longer accepts this page's session. Reload the page.`;
  return new Refusal('unavailable', message, { code: NO_ANSWER.signedOut });
}
