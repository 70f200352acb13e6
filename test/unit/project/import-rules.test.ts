import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { PROJECT, scratchFolder } from '../../support/project';

const BOOKS = 'client-extension/features/books';

const FORBIDDEN = [
  ['shared/lore', "import 'node:fs';"],
  ['shared/lore', "import '../../client-extension/app';"],
  ['shared/lore', 'document.close();'],
  ['server-plugin/store', "import '../../client-extension/app';"],
  ['client-extension/host', "import '../features/books';"],
  ['client-extension/backend', "import '../host/context';"],
  ['client-extension/backend', 'SillyTavern.getContext();'],
  ['client-extension/ui', "import '../../server-plugin/index';"],
  ['client-extension/library', "fetch('/');"],
  [BOOKS, "import '../story';"],
  [BOOKS, "import '../story/panel';"],
  [BOOKS, "import('../story/panel');"],
  [BOOKS, "import '../../features/story/panel';"],
  [BOOKS, "import '../../host/context';"],
  [BOOKS, 'SillyTavern.getContext();'],
  [`${BOOKS}/table`, "import '../../story';"],
  [`${BOOKS}/table`, "import '../../story/panel';"],
  [`${BOOKS}/table/cells`, "import '../../../story/panel';"],
];

const ALLOWED = [
  ['client-extension/host', "import './context';"],
  ['client-extension/backend', "fetch('/');"],
  [BOOKS, "import './table/row';"],
  [BOOKS, "import '../../ui/button';"],
  [BOOKS, "import '../../../shared/story/scenes/scene';"],
  [`${BOOKS}/table`, "import '../form/field';"],
  [`${BOOKS}/table`, "import '../../../app';"],
  [`${BOOKS}/table/cells`, "import '../../form/field';"],
];

const fileFor = (folder, code) => `${folder}/${Buffer.from(code).toString('hex')}.ts`;
let complaints = '';

beforeAll(() => {
  const root = scratchFolder();
  fs.copyFileSync(path.join(PROJECT, 'biome.json'), path.join(root, 'biome.json'));
  for (const [folder, code] of [...FORBIDDEN, ...ALLOWED]) {
    fs.mkdirSync(path.join(root, folder), { recursive: true });
    fs.writeFileSync(path.join(root, fileFor(folder, code)), code);
  }
  const biome = path.join(PROJECT, 'node_modules/@biomejs/biome/bin/biome');
  const flags = ['--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none'];
  const { stdout } = spawnSync(process.execPath, [biome, 'lint', ...flags], { cwd: root, encoding: 'utf8' });
  complaints = (stdout.match(/.*noRestricted.*/g) ?? []).join('\n').replaceAll('\\', '/');
});

test.each(FORBIDDEN)('the linter stops a file in %s from saying %s', (folder, code) => {
  expect(complaints).toContain(fileFor(folder, code));
});

test.each(ALLOWED)('the linter lets a file in %s say %s', (folder, code) => {
  expect(complaints).not.toContain(fileFor(folder, code));
});
