import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { importProblems } from '../../../scripts/import-rules.mjs';
import { PROJECT, scratchFolder } from '../../support/project';

const BOOKS = 'client-extension/features/books';

describe('the import rules', () => {
  test.each([
    ['shared/lore', "import 'node:fs';"],
    ['shared/lore', "import '../../client-extension/app';"],
    ['shared/lore', "import { signal } from '@preact/signals';"],
    ['shared/lore', "import type { Route } from '../contract/route';"],
    ['shared/core/books', "import type { Request } from 'express';"],
    ['server-plugin/http', "import '../../client-extension/app';"],
    ['client-extension/host', "import '../features/books';"],
    ['client-extension/backend', "import '../host/context';"],
    ['client-extension/ui', "import '../../server-plugin/index';"],
    [BOOKS, "import '../story';"],
    [BOOKS, "import '../story/panel';"],
    [BOOKS, "import('../story/panel');"],
    [BOOKS, "import '../../features/story/panel';"],
    [BOOKS, "import '../../host/context';"],
    [BOOKS, "import '../../../shared/core/books/books';"],
    [`${BOOKS}/table`, "import '../../story';"],
    [`${BOOKS}/table`, "import '../../story/panel';"],
    [`${BOOKS}/table/cells`, "import '../../../story/panel';"],
  ])('stop a file in %s from saying %s', (folder, code) => {
    expect(importProblems({ [`${folder}/file.ts`]: code })).toEqual([expect.stringContaining(`${folder}/file.ts`)]);
  });

  test.each([
    ['client-extension', "import './features/books';"],
    ['client-extension/host', "import './context';"],
    ['shared/core/books', "import '../../contract/routes';"],
    [BOOKS, "import './table/row';"],
    [BOOKS, "import '../../ui/button';"],
    [BOOKS, "import '../../../shared/story/scenes/scene';"],
    [`${BOOKS}/table`, "import '../form/field';"],
    [`${BOOKS}/table`, "import '../../../app';"],
    [`${BOOKS}/table/cells`, "import '../../form/field';"],
  ])('let a file in %s say %s', (folder, code) => {
    expect(importProblems({ [`${folder}/index.ts`]: code })).toEqual([]);
  });

  test('name the imports that lead round three folders, though no file imports itself', () => {
    const line = {
      'shared/lore/book.ts': "import '../engine/scan';",
      'shared/engine/timers.ts': "import type { Record } from '../record/record';",
    };
    expect(importProblems(line)).toEqual([]);
    expect(importProblems({ ...line, 'shared/record/excerpt.ts': "import '../lore/entry';" })).toEqual([
      expect.stringMatching(/lore\/book\.ts.*engine\/timers\.ts.*record\/excerpt\.ts/),
    ]);
  });
});

describe('Biome', () => {
  const FORBIDDEN = [
    ['shared/lore/page.ts', 'document.close();'],
    ['shared/core/books/node.ts', 'Buffer.alloc(1);'],
    ['shared/story/first.ts', "import type { Second } from './second'; export type First = Second[];"],
    ['shared/story/second.ts', "import type { First } from './first'; export type Second = First[];"],
    ['client-extension/backend/host.ts', 'SillyTavern.getContext();'],
    ['client-extension/library/request.ts', "fetch('/');"],
    [`${BOOKS}/host.ts`, 'SillyTavern.getContext();'],
  ];
  const ALLOWED = [
    ['client-extension/backend/request.ts', "fetch('/');"],
    ['client-extension/host/context.ts', 'SillyTavern.getContext();'],
  ];
  let complaints = '';

  beforeAll(() => {
    const root = scratchFolder();
    fs.copyFileSync(path.join(PROJECT, 'biome.json'), path.join(root, 'biome.json'));
    for (const [file, code] of [...FORBIDDEN, ...ALLOWED]) {
      fs.mkdirSync(path.join(root, path.dirname(file)), { recursive: true });
      fs.writeFileSync(path.join(root, file), code);
    }
    const biome = path.join(PROJECT, 'node_modules/@biomejs/biome/bin/biome');
    const flags = ['--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none'];
    const { stdout } = spawnSync(process.execPath, [biome, 'lint', ...flags], { cwd: root, encoding: 'utf8' });
    complaints = (stdout.match(/.*(noRestricted|noImportCycles).*/g) ?? []).join('\n').replaceAll('\\', '/');
  });

  test.each(FORBIDDEN)('stops %s from saying %s', (file) => expect(complaints).toContain(file));
  test.each(ALLOWED)('lets %s say %s', (file) => expect(complaints).not.toContain(file));
});
