import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const ROOT = path.join(import.meta.dirname, '../../..');
const read = (...parts: string[]) => fs.readFileSync(path.join(ROOT, ...parts), 'utf8');
const names = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name]) => name).sort();

test('the manual lists exactly the slash commands that the features register', () => {
  const files = fs.readdirSync(path.join(ROOT, 'client-extension/features'), { recursive: true, encoding: 'utf8' });
  const source = files.filter((file) => /\.tsx?$/.test(file)).map((file) => read('client-extension/features', file));
  const registered = names(source.join('\n'), /name: '([\w-]+)',\s+help:/g);
  expect(registered).toContain('rf-campaign');
  expect(names(read('docs/commands.md'), /^\| `\/([\w-]+)/gm)).toEqual(registered);
});
