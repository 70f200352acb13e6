// Small documents of each format, built in memory.
import { strToU8 } from 'fflate';
import { aZip } from '../../../support/containers';

export const aDocx = (body) => aZip({ 'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>` });
export const wordParagraph = (...runs) => `<w:p>${runs.map((run) => `<w:r><w:t>${run}</w:t></w:r>`).join('')}</w:p>`;

/** The chapters are stored in reverse, so that only the spine gives their order. */
export function anEpub(chapters, more = {}) {
  const items = chapters.map((_, n) => `<item id="c${n}" href="text/part%20${n}.xhtml"/>`);
  const spine = chapters.map((_, n) => `<itemref idref="c${n}"/>`);
  const pages = chapters.map((body, n) => [
    `book/text/part ${n}.xhtml`,
    `<html><head><title/></head><body>${body}</body></html>`,
  ]);
  return aZip({
    'META-INF/container.xml': '<container><rootfile full-path="book/content.opf"/></container>',
    'book/content.opf': `<package><manifest>${items.join('')}</manifest><spine>${spine.join('')}</spine></package>`,
    ...Object.fromEntries(pages.reverse()),
    ...more,
  });
}

const HELVETICA = '/Subtype /Type1 /BaseFont /Helvetica';
/** In place of a page's lines: a drawing, and no text. */
export const PICTURE = '100 100 300 300 re f';

/** Each page is a list of lines, in which an empty one leaves a gap. */
export function aPdfOfPages(pages, trailer = '', font = HELVETICA) {
  const kids = pages.map((_, page) => `${4 + 2 * page} 0 R`);
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids.join(' ')}] /Count ${pages.length} /MediaBox [0 0 600 840] >>`,
    `<< /Type /Font ${font} >>`,
    ...pages.flatMap((lines, page) => {
      const content =
        lines === PICTURE
          ? PICTURE
          : `BT /F1 10 Tf 12 TL 40 800 Td ${lines.map((line) => `(${line}) Tj T*`).join(' ')} ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /Contents ${5 + 2 * page} 0 R /Resources << /Font << /F1 3 0 R >> >> >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  const size = objects.length + 1;
  let pdf = '%PDF-1.4\n';
  let table = `xref\n0 ${size}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(pdf.length).padStart(10, '0')} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  return strToU8(
    `${pdf}${table}trailer\n<< /Size ${size} /Root 1 0 R ${trailer} >>\nstartxref\n${pdf.length}\n%%EOF\n`,
  );
}

export const aPdf = (lines, trailer) => aPdfOfPages([lines], trailer);

/** Its font is not embedded, so only Adobe's CMaps tell what its codes mean. */
export function aChinesePdf(text) {
  const codes = [...Buffer.from(text, 'utf16le').swap16()].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`);
  const font = `/Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<< /Type /Font
    /Subtype /CIDFontType0 /BaseFont /STSong-Light /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>
    /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>]`;
  return aPdfOfPages([[codes.join('')]], '', font);
}

export const PDF_PASSWORD = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`;

export const PNG = Uint8Array.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 1, 2, 3]);
