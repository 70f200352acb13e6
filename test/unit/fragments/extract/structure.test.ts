import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { extractText } from '../../../../shared/fragments/extract/extract-text';
import { passagesOfText } from '../../../../shared/fragments/split-passages';
import { aZip } from '../../../support/containers';
import { anEpub, wordParagraph } from './documents';

const read = async (file, filename = 'upload') =>
  passagesOfText((await extractText(typeof file === 'string' ? strToU8(file) : file, filename)).text).join('\n\n');

const TOLLS = '## Tolls\n\n3. Pay\n    - in coin\n4. Board\n\n| Gate | Coin |\n| --- | --- |\n| North | 3 |';
const HTML = `<h2>Tolls</h2><ol start="3"><li><p>Pay</p><ul><li>in coin</ul><li>Board</ol>
  <table><tr><th>Gate<th>Coin<tr><td>North<td>3</table>`;

const styled = (properties, text) => `<w:p><w:pPr>${properties}</w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
const item = (depth, text) => styled(`<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="7"/></w:numPr>`, text);
const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${wordParagraph(cell)}</w:tc>`).join('')}</w:tr>`;
const DOCX = aZip({
  'word/styles.xml': `<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>
    <w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>`,
  'word/numbering.xml': `<w:abstractNum w:abstractNumId="1"><w:lvl><w:start w:val="3"/><w:numFmt w:val="decimal"/></w:lvl>
    <w:lvl><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum><w:num w:numId="7"><w:abstractNumId w:val="1"/></w:num>`,
  'word/document.xml': [
    styled('<w:pStyle w:val="Verzeichnis1"/>', 'Tolls 1'),
    styled('<w:pStyle w:val="berschrift2"/>', 'Tolls'),
    '<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden.</w:t></w:r></w:p>',
    item(0, 'Pay') + item(1, 'in coin') + item(0, 'Board'),
    `<w:tbl>${row('Gate', 'Coin')}${row('North', '3')}</w:tbl>`,
  ].join(''),
});
const CONTENTS = '<h1>Contents</h1><p><a href="part%201.xhtml">Tolls</a></p>';

test.each([
  ['HTML', `<html>${HTML}`],
  ['a page that is laid out as a table', `<html><table><tr><td></td><td>${HTML}</table>`],
  ['DOCX', DOCX],
  ['an EPUB with a contents page', anEpub([CONTENTS, HTML])],
  ['HTML in a Markdown file', HTML],
])('a heading, a list and a table survive from %s, and nothing else does', async (_, file) => {
  expect(await read(file, 'tolls.md')).toBe(TOLLS);
});

test('a short wiki page loses all that is the site’s', async () => {
  const page = `<html><a href="#top" class="skip">Skip</a><header><a href="/">Marsh Wiki</a></header>
    <div role="navigation"><a href="/all">All pages</a></div><p hidden>Accept?</p>
    <main><h1>Weir <span class="mw-editsection">[edit]</span></h1><p>It holds.</p>${HTML}</main>
    <footer><a href="/terms">Terms</a></footer>`;
  expect(await read(page)).toBe(`# Weir\n\nIt holds.\n\n${TOLLS}`);
});

test('an article loses menus and banners that no tag marks, and keeps its title and its short parts', async () => {
  const prose = 'The weir holds back the grey water, as it has since the flood, and the wardens mend it each spring.';
  const page = `<html><div class="top"><a href="/">Home</a> <a href="/shop">Shop</a></div><h1>Weir</h1>
    <div class="post">${`<p>${prose}</p>`.repeat(6)}<div class="x"><h3>Upkeep</h3></div>${HTML}
    <div class="share">Share this!</div></div><div class="sidebar"><h3>Popular</h3><p>Subscribe today.</p></div>`;
  expect((await read(page)).replaceAll(`${prose}\n\n`, '')).toBe(`# Weir\n\n### Upkeep\n\n${TOLLS}`);
});

test("an article keeps its side notes, and sections whose titles sound like a site's parts", async () => {
  const prose = (word) => `<p>${`The wardens speak of ${word}, as they have since the flood. `.repeat(4)}</p>`;
  const page = `<html><a href="/">Home</a><div>${prose('the weir').repeat(8)}<aside>${prose('eels')}</aside>
    <section id="consent"><p>Ask first.</p></section><section id="social-rank"><p>Bow low.</p></section></div>`;
  expect(await read(page)).toMatch(/^The wardens.*eels.*Ask first.*Bow low/s);
});

test('what a Markdown file hides with HTML stays hidden', async () => {
  expect(await read('Odo <span style="display: none">lies and </span>swears.', 'a.md')).toBe('Odo swears.');
});

test('what only looks like Markdown in another format is kept', async () => {
  expect(await read('<html><p>%% a %% [b](c.md) *d*')).toBe('%\\% a %\\% [b\\](c.md) \\*d*');
});

test.each(['<svg xmlns="x"/>', '\ufeff<?xml version="1.0"?>\n<!-- a > b --><!DOCTYPE svg [<!ENTITY a "b">]>\n<svg>'])(
  'the SVG %j is an image',
  (svg) => expect(read(svg)).rejects.toMatchObject({ code: 'needs-text' }),
);

test.each([
  ['<h1>Weir</h1>', '', '# Weir\n\n'],
  ['<h1><a href="/weir">Weir</a></h1>', '', '# Weir\n\n'],
  ['<h1><a href="https://marsh.example/">Marsh Wiki</a></h1>', '', ''],
  ['<h1>Marsh Wiki</h1>', '<h1>Weir</h1>', '# Weir\n\n'],
])("of a header with links, only the page's title stays: %s%s", async (inHeader, inMain, title) => {
  const page = `<html><header>${inHeader}<a href="/all">All pages</a></header><main>${inMain}<p>It holds.</p></main>`;
  expect(await read(page)).toBe(`${title}It holds.`);
});
