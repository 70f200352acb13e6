import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { execute, PROJECT, scratchFolder } from '../../support/project';

const REFUSED = [
  'AbortSignal.any([]);',
  "URL.canParse('/');",
  'document.body.checkVisibility();',
  'requestIdleCallback(() => {});',
  'Object.groupBy([], String);',
  'new Set().union(new Set());',
  'for await (const _ of new ReadableStream()) break;',
  'crypto.randomUUID();',
  'crypto.subtle;',
  'navigator.locks;',
];
const ALLOWED = [
  'AbortSignal.timeout(1);',
  'crypto.getRandomValues(structuredClone(new Uint8Array(1).toSorted()));',
  'new ReadableStream().getReader().cancel();',
  '({ any() {} }).any();',
  '// optional-api: nothing depends on it.',
  'globalThis.requestIdleCallback?.(() => {});',
];

test('the linter refuses exactly the APIs that an old Safari or a page on plain HTTP lacks', async () => {
  const cwd = scratchFolder();
  const compilerOptions = { lib: ['ESNext', 'DOM'], types: [] };
  fs.writeFileSync(path.join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  fs.mkdirSync(path.join(cwd, 'shared'));
  fs.writeFileSync(path.join(cwd, 'shared/sample.ts'), [...REFUSED, ...ALLOWED, 'export {};'].join('\n'));
  const script = path.join(PROJECT, 'scripts/lint-browser-apis.mjs');
  const { code, stderr } = await execute(process.execPath, [script], { cwd }).catch((failure) => failure);
  const lines = new Set([...stderr.matchAll(/sample\.ts:(\d+):/g)].map(([, line]) => Number(line)));
  expect([...REFUSED, ...ALLOWED].filter((_, index) => lines.has(index + 1))).toEqual(REFUSED);
  expect([code, stderr]).toEqual([1, expect.stringContaining('Safari 16.4 has no AbortSignal.any.')]);
});
