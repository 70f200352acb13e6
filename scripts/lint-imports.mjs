// The part of `npm run lint` that holds the source against import-rules.mjs.
import fs from 'node:fs';
import path from 'node:path';
import { importProblems } from './import-rules.mjs';

const files = ['shared', 'client-extension', 'server-plugin']
  .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)))
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => file.replaceAll(path.sep, '/'));

const problems = importProblems(Object.fromEntries(files.map((file) => [file, fs.readFileSync(file, 'utf8')])));
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
