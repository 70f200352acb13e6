import fs from 'node:fs';
import path from 'node:path';
import { execute, PROJECT, scratchFolder } from '../project';

const PACKAGES = { '1.19.0': 'sillytavern', '1.16.0': 'sillytavern-oldest' } as const;
export type HostVersion = keyof typeof PACKAGES;

const modules = fs.realpathSync(path.join(PROJECT, 'node_modules'));

const installedHost = (version: HostVersion): string => path.join(modules, PACKAGES[version]);

/** Folders to copy and not link: SillyTavern writes into them, or finds its own root from them. */
const PRIVATE_FOLDERS =
  /^(node_modules|plugins|src(?!\/tokenizers).*|public(\/scripts(\/extensions(\/third-party)?)?)?)$/;

function mirror(from: string, to: string, within = ''): void {
  fs.mkdirSync(path.join(to, within), { recursive: true });
  for (const item of fs.readdirSync(path.join(from, within), { withFileTypes: true })) {
    const name = path.posix.join(within, item.name);
    if (!item.isDirectory()) fs.copyFileSync(path.join(from, name), path.join(to, name));
    else if (PRIVATE_FOLDERS.test(name)) mirror(from, to, name);
    else fs.symlinkSync(path.join(from, name), path.join(to, name), 'junction');
  }
}

/** SillyTavern loads its image codecs only from inside its own folder, and npm puts them beside it. */
const CODECS = ['@jsquash/png', '@jsquash/jpeg', '@jimp/wasm-png', '@jimp/wasm-jpeg'];

const COMPILE_LIBRARIES = `
  import webpack from 'webpack';
  import configure from './webpack.config.js';
  globalThis.DATA_ROOT = process.argv[1];
  const config = configure();
  webpack({ ...config, cache: false, output: { ...config.output, path: process.argv[1] } }, (error, stats) => {
    if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
  });`;

/** The page's `lib.js`, compiled by SillyTavern's own webpack configuration once for each install. */
async function compiledLibraries(version: HostVersion): Promise<string> {
  const cached = path.join(modules, '.cache', 'roleforge', `lib-${version}.js`);
  if (fs.existsSync(cached)) return cached;
  const out = scratchFolder();
  await execute(process.execPath, ['--input-type=module', '-e', COMPILE_LIBRARIES, out], {
    cwd: installedHost(version),
  });
  fs.mkdirSync(path.dirname(cached), { recursive: true });
  fs.copyFileSync(path.join(out, 'lib.js'), `${cached}.${process.pid}`);
  fs.renameSync(`${cached}.${process.pid}`, cached);
  return cached;
}

/**
 * Stands in for the middleware that runs webpack on every start. It also lets the browser keep SillyTavern's own
 * files, which it would otherwise ask about, several hundred of them, on every page load. Extensions that a test
 * installs or updates are served as usual.
 */
const STATIC_FILES_MIDDLEWARE = String.raw`
  const OWN_FILE = /^(?!\/scripts\/extensions\/third-party\/)\/(script\.js|lib\.js|style\.css|(scripts|lib|css|img|webfonts|locales|sounds)\/)/;
  function allowCaching(request, response, next) {
    if (OWN_FILE.test(request.path)) response.set('Cache-Control', 'max-age=3600, no-transform');
    next();
  }
  export default () => Object.assign(allowCaching, { runWebpackCompiler() {} });`;

/**
 * Copies SillyTavern to a temporary folder, so that the installed package stays untouched. The copy differs only in how
 * static files are served: `lib.js` is compiled ahead, and the browser may cache them.
 */
export async function createHostFolder(version: HostVersion): Promise<string> {
  const root = scratchFolder();
  const folder = path.join(root, 'SillyTavern');
  fs.symlinkSync(modules, path.join(root, 'node_modules'), 'junction');
  mirror(installedHost(version), folder);
  for (const codec of CODECS) {
    fs.cpSync(path.join(modules, codec), path.join(folder, 'node_modules', codec), { recursive: true });
  }
  fs.copyFileSync(await compiledLibraries(version), path.join(folder, 'public/lib.js'));
  fs.writeFileSync(path.join(folder, 'src/middleware/webpack-serve.js'), STATIC_FILES_MIDDLEWARE);
  return folder;
}
