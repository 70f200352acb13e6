import { mapValues } from 'lodash-es';
import { NO_ANSWER } from '../../contract/no-answer';
import { routes } from '../../contract/routes';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { RouteName } from './handler';
import type { CoreRequest } from './messages';

/** As in Express, a path matches in any letter case, and with or without a trailing slash. */
const PATTERNS = Object.entries(routes).map(([name, { method, path }]) => ({
  name: name as RouteName,
  method,
  pattern: new RegExp(`^${path.replace(/:(\w+)/g, '(?<$1>[^/]+)')}/?$`, 'i'),
}));

function decodeParam(encoded: string): string {
  try {
    return decodeURIComponent(encoded);
  } catch {
    throw new Refusal('invalid', msg`The path is not properly percent-encoded.`);
  }
}

/** The route that a request names, with its decoded path parameters. A HEAD request matches the GET route. */
export function matchRoute({ method, path }: CoreRequest): { name: RouteName; params: Record<string, string> } {
  for (const route of PATTERNS) {
    const match = route.pattern.exec(path);
    if (!match) continue;
    const params = mapValues(match.groups, decodeParam);
    if (route.method === (method === 'HEAD' ? 'GET' : method)) return { name: route.name, params };
  }
  const message = msg`There is no route ${method} ${path}. The server plugin may need an update.`;
  throw new Refusal('not-found', message, { code: NO_ANSWER.noRoute });
}
