// The part of `npm run lint` that keeps the page's code to the APIs that an old iPhone has over plain HTTP.
// esbuild's target lowers syntax only, and Biome knows no types, so this asks TypeScript what each name refers to.
import path from 'node:path';
import { isForOfStatement, isIdentifier } from 'typescript/ast/is';
import { API } from 'typescript/sync';
import { missingApis, OLDEST_SAFARI } from './oldest-safari.mjs';

const CHECKED = /^(client-extension|shared)\b/;
/** A comment that excuses the next line, where the code does without the API if it is missing. */
const EXCUSE = /\/\/ optional-api: \S/;

const missing = missingApis();
const missingPages = new Set(missing.map(({ page }) => page).filter(Boolean));
const missingPaths = new Set(missing.map(({ path }) => path.join('.')));
const lacking = (name) => `Safari ${OLDEST_SAFARI} has no ${name}.`;

/** TypeScript's comment on a web API links to its page on MDN, and says if it needs a secure context. */
function problemWith(symbol, checker) {
  if (!symbol.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return undefined;
  const comment = symbol.getDocumentationComment(checker);
  const name = checker.getFullyQualifiedName(symbol).replace(/^global\.|^Readonly|Constructor(?=\.)/g, '');
  const page = /\[MDN Reference\]\((.+?)\)/.exec(comment)?.[1];
  if (page ? missingPages.has(page) : missingPaths.has(name)) return lacking(name);
  return /only in secure contexts/.test(comment) ? `A page on plain HTTP has no ${name}.` : undefined;
}

function nodesOf(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void nodesOf(child, found));
  return found;
}

function problemsIn(file, checker, known) {
  const nodes = nodesOf(file);
  const names = nodes.filter(isIdentifier);
  const inNames = checker.getSymbolAtLocation(names).map((symbol, index) => {
    if (symbol && !known.has(symbol.id)) known.set(symbol.id, problemWith(symbol, checker));
    return { node: names[index], problem: symbol && known.get(symbol.id) };
  });
  const inLoops = nodes
    .filter((node) => isForOfStatement(node) && node.awaitModifier)
    .map(({ expression: node }) => {
      const type = checker.getTypeAtLocation(node).getSymbol()?.name;
      return { node, problem: missingPaths.has(`${type}.@@asyncIterator`) && lacking(`“for await” over a ${type}`) };
    });
  return [...inNames, ...inLoops]
    .filter(({ problem }) => problem)
    .map(({ node, problem }) => ({ problem, lines: file.text.slice(0, node.end).split('\n') }))
    .filter(({ lines }) => !EXCUSE.test(lines.at(-2) ?? ''))
    .map(({ problem, lines }) => `${path.relative('.', file.fileName)}:${lines.length}: ${problem}`);
}

const api = new API({ cwd: process.cwd() });
const [{ program, checker }] = api.createSnapshot({ openProjects: [path.resolve('tsconfig.json')] }).getProjects();
const known = new Map();
const problems = program
  .getSourceFileNames()
  .filter((name) => CHECKED.test(path.relative('.', name)))
  .flatMap((name) => problemsIn(program.getSourceFile(name), checker, known));
api.close();
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
