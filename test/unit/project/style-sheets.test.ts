import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../../support/project';

test('no class is defined in two style sheets, where one feature would restyle another', () => {
  const folder = path.join(PROJECT, 'client-extension');
  const sheets = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.css'));
  const classes = sheets.flatMap((sheet) => [
    ...new Set(fs.readFileSync(path.join(folder, sheet), 'utf8').match(/^\.rf-[\w-]+(?= \{|,)/gm)),
  ]);
  expect(classes).toContain('.rf-selection-bar');
  expect(classes.filter((name, at) => classes.indexOf(name) !== at)).toEqual([]);
});
