// Runs the benchmarks that are named, or all of them, one after another so that none disturbs the next.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const SUFFIX = '.bench.ts';
const known = fs
  .readdirSync('test/bench')
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const named = process.argv.slice(2);
const unknown = named.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`There is no benchmark named ${unknown.join(' or ')}. Choose from: ${known.join(', ')}.`);
  process.exit(1);
}

for (const name of named.length > 0 ? named : known) {
  console.log(`\n## ${name}`);
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', `test/bench/${name}${SUFFIX}`], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
