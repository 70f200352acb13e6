// The oldest browser that RoleForge supports. The build, the linter and the browser test `main-job` all read it here.
import { createRequire } from 'node:module';

export const OLDEST_SAFARI = '16.4';

const isReached = (version) =>
  /^≤?\d/.test(version) && version.replace('≤', '').localeCompare(OLDEST_SAFARI, 'en', { numeric: true }) <= 0;

const isUsable = ({ version_added, version_removed, prefix, alternative_name, flags }) =>
  isReached(version_added) && !isReached(version_removed) && !prefix && !alternative_name && !flags;

/**
 * Every web and JavaScript API in MDN's data, with its `path`, such as `['AbortSignal', 'any_static']`, the address of
 * its `page` on MDN, and whether it `isMissing` in that Safari, on a Mac or on an iPhone.
 */
export function webApis() {
  const { api, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');
  function below({ __compat: compat, ...members }, path) {
    const lacks = (browser) => ![compat.support[browser]].flat().some(isUsable);
    const own = compat ? [{ path, page: compat.mdn_url, isMissing: ['safari', 'safari_ios'].some(lacks) }] : [];
    // Below an interface's members the data describes options and behaviours, which no name in the code stands for.
    if (path.length === (path[0] === 'Intl' ? 3 : 2)) return own;
    return [...own, ...Object.entries(members).flatMap(([name, member]) => below(member, [...path, name]))];
  }
  return [...below(api, []), ...below(javascript.builtins, [])];
}
