import path from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { strToU8 } from 'fflate';
import { afterEach, expect, test, vi } from 'vitest';
import { readPdf } from '../../../../server-plugin/pdf/read-pdf';
import { Refusal } from '../../../../shared/errors/refusal';
import { extractText } from '../../../../shared/fragments/extract/extract-text';
import { packFileWithText, unpackFileWithText } from '../../../../shared/fragments/file-with-text';
import { tidyText } from '../../../../shared/fragments/tidy-text';
import { cleanMarkdown } from '../../../../shared/text/markdown/clean-markdown';
import { aZip } from '../../../support/containers';
import { aChinesePdf, aDocx, anEpub, aPdf, aPdfOfPages, PDF_PASSWORD, PNG, wordParagraph } from './documents';

afterEach(() => vi.restoreAllMocks());

const read = async (file, filename = 'upload') =>
  tidyText(cleanMarkdown((await extractText(typeof file === 'string' ? strToU8(file) : file, filename, readPdf)).text));

/** The plugin finds pdf.js below the folder that SillyTavern runs in. */
function runInside(hostPackage) {
  return vi
    .spyOn(process, 'cwd')
    .mockReturnValue(path.resolve(import.meta.dirname, '../../../../node_modules', hostPackage));
}

const LETTER = 'Zoë left the café.\n\nShe paid.';

test.each([
  ['UTF-8 with a mark and CRLF', Buffer.from(`\ufeff${LETTER.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\ufeff${LETTER}`, 'utf16le')],
  ['Windows-1252', Buffer.from(LETTER, 'latin1')],
  ['Markdown with front matter', `---\ntitle: Letter\ntags:\n  - old\n---\n${LETTER}`],
  [
    'HTML',
    '<!-- saved --><!DOCTYPE html><title>x</title><nav><a>Home</a></nav><p>Zo&euml; left\n the <b>caf</b>é.<script>a<b</script><p>She paid.',
  ],
  ['DOCX', aDocx(wordParagraph('Zoë le', 'ft the caf&#233;.') + wordParagraph() + wordParagraph('She paid.'))],
  ['EPUB', anEpub(['<p>Zoë left the café.</p>', '<p>She paid.</p>'])],
])('a letter saved as %s reads like the clean one, whatever the file is called', async (_, file) => {
  expect(await read(file, 'letter.bin')).toBe(LETTER);
});

test.each([
  '<img src=x onerror=alert(1)> and {{user}} and <b>bold</b>',
  '---\nNote: the gate is shut.\nWe waited there all night.\n---\nThen we left.',
  'BMW and ID3 are only letters.',
])('the text %j is kept as it is', async (text) => {
  expect(await read(text, 'note.txt')).toBe(text);
});

test('a table keeps a row to a line, and an unclosed menu loses no text', async () => {
  const html = '<html><nav>Tolls<table><tr><th>Gate<th>Coin<tr><td><p>North</p><td>3</table>Paid<br><br>in full';
  expect(await read(html)).toBe('Tolls\n\n| Gate | Coin |\n| --- | --- |\n| North | 3 |\n\nPaid\n\nin full');
});

test('a Markdown table loses its padding, and a picture that is written into the text leaves its caption', async () => {
  const data = `data:image/png;base64,${'iVBORw0+/'.repeat(500)}==`;
  const table = '| Gate     | Coin |\n| -------- | ---: |\n| North    |    3 |';
  expect(await read(`![The  quay](${data})\n\n${table}\n\n[image1]: <${data}>\n`)).toBe(
    'The  quay\n\n| Gate | Coin |\n| --- | ---: |\n| North | 3 |',
  );
});

test("a page's declared encoding is believed", async () => {
  const page = Buffer.concat([Buffer.from('<html><meta charset="windows-1251"><p>'), Buffer.from([0xc4, 0xe0])]);
  expect(await read(page)).toBe('Да');
});

test('a DOCX reads with its tracked changes accepted and its text boxes once', async () => {
  const box = `<mc:Choice>${wordParagraph('Boxed.')}</mc:Choice><mc:Fallback>${wordParagraph('Boxed.')}</mc:Fallback>`;
  const edited = '<w:p><w:del><w:delText>Old.</w:delText></w:del><w:ins><w:t>New.</w:t></w:ins></w:p>';
  expect(await read(aDocx(edited + box))).toBe('New.\n\nBoxed.');
});

test.each(['sillytavern', 'sillytavern-oldest'])(
  'a PDF is read into paragraphs with the pdf.js of %s',
  async (host) => {
    runInside(host);
    const pdf = aPdf(['The ferry crossed the wa-', 'ter before', 'dawn.', '', 'Nobody saw it.', '12']);
    expect(await read(pdf)).toBe('The ferry crossed the water before dawn.\n\nNobody saw it.');
  },
);

test("a PDF's running header and footer are dropped, and a sentence runs on over the page", async () => {
  runInside('sillytavern');
  const pages = ['red', 'green', 'blue'].map((colour, page) => [
    'Harbour Log',
    colour,
    'and',
    `not ${colour} or`,
    `Page ${page}`,
  ]);
  expect(await read(aPdfOfPages(pages))).toBe('red and not red or green and not green or blue and not blue or');
});

test('a PDF that relies on a predefined CMap keeps its text, and is refused if the CMap is missing', async () => {
  const cMaps = pathToFileURL('node_modules/pdfjs-dist/cmaps/');
  runInside('sillytavern');
  const pdf = aChinesePdf('灯塔在夜里亮着。');
  expect((await extractText(pdf, '', (bytes) => readPdf(bytes, cMaps))).text).toBe('灯塔在夜里亮着。');
  await expect(read(pdf)).rejects.toThrow(/character table/);
});

const DRM = { 'META-INF/encryption.xml': '<e><enc:CipherReference URI="book/text/part%200.xhtml"/></e>' };
const LOCKED_DOCX = Buffer.concat([Buffer.from([0xd0, 0xcf, 0x11, 0xe0]), Buffer.from('EncryptedPackage', 'utf16le')]);

test.each([
  ['an empty file', '', 'empty', /empty/],
  ['a scanned PDF', aPdf([]), 'scanned', /scanned/],
  ['an encrypted PDF', aPdf(['Secret.'], PDF_PASSWORD), 'encrypted', /encrypted/],
  ['a cut-off PDF', aPdf(['Secret.']).slice(0, -60), 'cut-off', /cut off/],
  ['a cut-off DOCX', aDocx(wordParagraph('Secret.')).slice(0, -30), 'cut-off', /cut off/],
  ['a DOCX with a password', LOCKED_DOCX, 'encrypted', /encrypted/],
  ['an EPUB with DRM', anEpub(['x'], DRM), 'encrypted', /DRM/],
  ['a ZIP of something else', aZip({ 'a.txt': 'a' }), 'binary', /neither DOCX nor EPUB/],
  ['a program', Uint8Array.from({ length: 600 }, (_, n) => (n * 7) % 256), 'binary', /binary/],
  ['an image', PNG, 'needs-text', /needs a description/],
  ['a recording', 'RIFF\0\0\0\0WAVEfmt ', 'needs-text', /needs a transcript/],
])('%s is refused with its cause', async (_, file, code, message) => {
  runInside('sillytavern');
  await expect(read(file)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('where the host has no pdf.js, a PDF is asked for again with its text', async () => {
  runInside('zod');
  await expect(read(aPdf(['Ink.']))).rejects.toMatchObject({ code: 'needs-text' });
});

test('markup that nests without end is read', async () => {
  expect(await read(`<html>${'<div>'.repeat(200_000)}Deep.${'</i>'.repeat(200_000)}`)).toBe('Deep.');
});

test('a damaged document gives text or a refusal, and never another error', async () => {
  const scrap = fc.constantFrom(
    ...'< > </ /> <w:p> </w:p> <w:t> <tr> <td> <pre> <table> </table> <li> <a href=x> <nav> </nav> <!-- --> <![CDATA[ &#x110000; &amp " % --- \n a: x'.split(
      ' ',
    ),
  );
  const markup = fc.array(scrap, { maxLength: 40, size: 'max' }).map((scraps) => scraps.join(''));
  const wrap = fc.constantFrom(
    strToU8,
    aDocx,
    (text) => strToU8(`<html>${text}`),
    (text) => anEpub([text]),
    (text) => anEpub(['a'], { 'book/content.opf': `<item id="a" href="${text}"/><itemref idref="a"/>` }),
    (text) => packFileWithText({ text, original: PNG }),
  );
  const flips = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(markup, wrap, flips, async (text, asFile, changes) => {
      const bytes = asFile(text);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      for (const parse of [read, async (file) => unpackFileWithText(file).text]) {
        expect(await parse(bytes).catch((error) => (error instanceof Refusal ? '' : error))).toBeTypeOf('string');
      }
    }),
    { seed: 11, numRuns: 1500 },
  );
});

test('a page of many thousand elements keeps every break, and drops all of a long menu', async () => {
  const lines = Array.from({ length: 5000 }, (_, number) => `Line ${number}`);
  const paragraphs = lines.map((line) => `<p>${line}<script>x</script>`).join('');
  const page = `<html>${paragraphs}<nav>${paragraphs}</nav><p>The end`;
  expect(await read(page)).toBe([...lines, 'The end'].join('\n\n'));
});
