import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../../../support/project';

const read = (file) => fs.readFileSync(path.join(PROJECT, file), 'utf8');
const exists = (file) => fs.existsSync(path.join(PROJECT, file));
const filesIn = (folder, name) =>
  fs
    .readdirSync(path.join(PROJECT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => name.test(file))
    .map((file) => path.join(folder, file));
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const PAGES = ['README.md', 'README.zh-CN.md', ...filesIn('docs', /\.md$/)];
const SOURCES = ['client-extension', 'shared', 'server-plugin', 'demo', 'scripts'].flatMap((folder) =>
  filesIn(folder, /\.(tsx?|mjs)$/),
);

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  found(read(page), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

const LINKS = PAGES.flatMap((page) =>
  found(read(page).replace(/```.*?```|`[^`\n]*`/gs, ''), /(?:\]\(|src=")(?!https?:)([^)"]+)/g).map((link) => {
    const [file, anchor] = link.split('#');
    return { page, target: file ? path.join(path.dirname(page), file) : page, anchor };
  }),
);

test('every link in the manual leads to a file, and to a heading that it has', () => {
  const isBroken = ({ target, anchor }) => !exists(target) || (anchor && !anchorsOf(target).includes(anchor));
  expect(LINKS.filter(isBroken)).toEqual([]);
});

test('every page and picture is linked from another page', () => {
  const linked = new Set(LINKS.filter(({ page, target }) => page !== target).map(({ target }) => target));
  expect(filesIn('docs', /\.\w+$/).filter((file) => !linked.has(file))).toEqual([]);
});

test('every page that the code names exists', () => {
  const named = SOURCES.flatMap((file) => found(read(file), /\b(docs\/[\w/-]+\.md)/g));
  expect(named).not.toEqual([]);
  expect(named.filter((page) => !exists(page))).toEqual([]);
});

test('every label that the guide sets in bold is on a screen', () => {
  const onScreen = new Set(SOURCES.flatMap((file) => found(read(file), /\bt`([^`]+)`/g)));
  const labels = filesIn('docs/guide', /\.md$/).flatMap((page) => found(read(page), /\*\*([^*]+)\*\*/g));
  expect(labels).toContain('Edit books');
  expect(labels.filter((label) => !onScreen.has(label.replace(/\s+/g, ' ')))).toEqual([]);
});

test('every label that the Chinese README sets in bold is a translation', () => {
  const translations = Object.values(JSON.parse(read('locales/zh-cn.json')));
  const labels = found(read('README.zh-CN.md'), /\*\*([^*]+)\*\*/g);
  expect(labels).toContain('体检');
  expect(labels.filter((label) => !translations.includes(label))).toEqual([]);
});
