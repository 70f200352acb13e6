// Which folder may import which. Biome finds loops between files, but knows nothing of folders.
import path from 'node:path';

const within = (file, ...folders) => folders.some((folder) => `${file}/`.startsWith(`${folder}/`));

/** A room is a folder or a file directly inside one of these. A room's own subfolders may import each other. */
const ROOM = /^(shared\/core|client-extension\/features|shared|client-extension|server-plugin)\/[^/.]+/;
const roomOf = (file) => ROOM.exec(file)?.[0];

const RULES = [
  {
    message: 'shared/ runs in Node and in the page, and knows neither.',
    forbids: (from, to) =>
      within(from, 'shared') && /^(client-extension|server-plugin|node:|express$|@?preact(\/|$))/.test(to),
  },
  {
    message: 'The contract and the core import the subjects, never the reverse.',
    forbids: (from, to) =>
      within(from, 'shared') &&
      !within(from, 'shared/contract', 'shared/core') &&
      within(to, 'shared/contract', 'shared/core'),
  },
  {
    message: "The plugin cannot use the page's code.",
    forbids: (from, to) => within(from, 'server-plugin') && within(to, 'client-extension'),
  },
  {
    message: 'The page reaches the core and the plugin through backend/.',
    forbids: (from, to) =>
      within(from, 'client-extension') &&
      (/^(server-plugin|node:)/.test(to) ||
        (within(to, 'shared/core') && !within(from, 'client-extension/backend', 'client-extension/home'))),
  },
  {
    message: "Only host/ reads SillyTavern's context.",
    forbids: (from, to) => to === 'client-extension/host/context' && !within(from, 'client-extension/host'),
  },
  {
    message: 'Only index.ts imports a feature. Features meet through app.slots.',
    forbids: (from, to) =>
      within(to, 'client-extension/features') && roomOf(from) !== roomOf(to) && from !== 'client-extension/index.ts',
  },
];

/** Static, dynamic and type-only imports alike. The formatter has put every specifier in single quotes. */
function importsOf(file, code) {
  const specifiers = [...code.matchAll(/\b(?:from |import |import\()'([^']+)'/g)].map((match) => match[1]);
  const resolve = (name) => (name.startsWith('.') ? path.posix.join(path.posix.dirname(file), name) : name);
  return specifiers.map((name) => ({ from: file, to: resolve(name) }));
}

/** Each loop between rooms, as the imports that form it. */
function loopsAmong(imports) {
  const crossings = imports.filter(({ from, to }) => roomOf(from) && roomOf(to) && roomOf(from) !== roomOf(to));
  const finished = new Set();
  const loops = [];
  function visit(room, trail) {
    const start = trail.findIndex(({ from }) => roomOf(from) === room);
    if (start >= 0) loops.push(trail.slice(start));
    if (start >= 0 || finished.has(room)) return;
    const leaving = crossings.filter(({ from }) => roomOf(from) === room);
    for (const [next, step] of new Map(leaving.map((step) => [roomOf(step.to), step]))) visit(next, [...trail, step]);
    finished.add(room);
  }
  for (const { from } of crossings) visit(roomOf(from), []);
  return loops;
}

const describe = ({ from, to }) => `${from} imports ${to}`;

/** `sources` maps each file's path from the project's root to its code. */
export function importProblems(sources) {
  const imports = Object.entries(sources).flatMap(([file, code]) => importsOf(file, code));
  const forbidden = imports.flatMap((step) =>
    RULES.filter(({ forbids }) => forbids(step.from, step.to)).map(({ message }) => `${describe(step)}. ${message}`),
  );
  const loops = loopsAmong(imports).map((loop) => `Folders import each other: ${loop.map(describe).join('; ')}.`);
  return [...forbidden, ...loops];
}
