// The oldest browser that RoleForge supports. The build, the linter and the browser test `main-job` all read it here.
import { createRequire } from 'node:module';

export const OLDEST_SAFARI = '16.4';

const isReached = (version) =>
  /^≤?\d/.test(version) && version.replace('≤', '').localeCompare(OLDEST_SAFARI, 'en', { numeric: true }) <= 0;

const isUsable = ({ version_added, version_removed, prefix, alternative_name, flags }) =>
  isReached(version_added) && !isReached(version_removed) && !prefix && !alternative_name && !flags;

/**
 * The web and JavaScript APIs that Safari lacks in that version, on a Mac or on an iPhone, by MDN's data. Each has its
 * `path`, such as `['AbortSignal', 'any_static']`, and the address of its `page` on MDN.
 */
export function missingApis() {
  const { api, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');
  function below({ __compat: compat, ...members }, path) {
    const lacks = (browser) => ![compat.support[browser]].flat().some(isUsable);
    const own = compat && ['safari', 'safari_ios'].some(lacks) ? [{ path, page: compat.mdn_url }] : [];
    // Below an interface's members the data describes options and behaviours, which no name in the code stands for.
    if (path.length === (path[0] === 'Intl' ? 3 : 2)) return own;
    return [...own, ...Object.entries(members).flatMap(([name, member]) => below(member, [...path, name]))];
  }
  return [...below(api, []), ...below(javascript.builtins, [])];
}
