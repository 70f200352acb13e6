import type { Zip } from '../../formats/containers/unzip';
import { decodeText } from '../../text/decode-text';
import { walkMarkup } from './markup';
import { TextBuilder } from './text-builder';

const BODY = /^word\/document\d*\.xml$/;
const NOTES = ['word/footnotes.xml', 'word/endnotes.xml'];
/** A second copy of a text box for older readers, text that was moved away, and pronunciation guides. */
const LEFT_OUT = new Set(['fallback', 'movefrom', 'rt']);

export function isDocx(zip: Zip): boolean {
  return zip.names.some((name) => BODY.test(name));
}

function partText(xml: string): string {
  const prose = new TextBuilder();
  let inText = false;
  walkMarkup(xml, 'xml', {
    open(name) {
      inText = name === 't';
      if (LEFT_OUT.has(name)) prose.skipElement(name);
      if (name === 'p') prose.break('paragraph');
      if (name === 'br' || name === 'cr') prose.break('line');
      if (name === 'tab') prose.break('space');
      if (name === 'nobreakhyphen') prose.write('-');
      if (name === 'tr') prose.row('start');
      if (name === 'tc') prose.break('cell');
    },
    close(name) {
      inText = false;
      prose.closeElement(name);
      if (name === 'tbl') prose.row('end');
      if (name === 'p') prose.break('paragraph');
    },
    text(text) {
      if (inText) prose.write(text);
    },
  });
  return prose.toString();
}

/** The body as it reads with tracked changes accepted, and then the notes. */
export function docxText(zip: Zip): string {
  return [...zip.names.filter((name) => BODY.test(name)), ...NOTES]
    .flatMap((name) => zip.read(name) ?? [])
    .map((part) => partText(decodeText(part).text))
    .join('\n\n');
}
