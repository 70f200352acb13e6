import type { Zip } from '../../formats/containers/unzip';
import { decodeText } from '../../text/decode-text';
import { walkMarkup } from './markup';
import { TextBuilder } from './text-builder';

const BODY = /^word\/document\d*\.xml$/;
const NOTES = ['word/footnotes.xml', 'word/endnotes.xml'];
/** Elements to skip: a text box's second copy for older readers, the source of moved text, and ruby annotations. */
const SKIPPED = new Set(['fallback', 'movefrom', 'rt']);

export function isDocx(zip: Zip): boolean {
  return zip.names.some((name) => BODY.test(name));
}

function partText(xml: string): string {
  const builder = new TextBuilder();
  let inText = false;
  walkMarkup(xml, 'xml', {
    open(name) {
      inText = name === 't';
      if (SKIPPED.has(name)) builder.skipElement(name);
      if (name === 'p') builder.break('paragraph');
      if (name === 'br' || name === 'cr') builder.break('line');
      if (name === 'tab') builder.break('space');
      if (name === 'nobreakhyphen') builder.write('-');
      if (name === 'tr') builder.row('start');
      if (name === 'tc') builder.break('cell');
    },
    close(name) {
      inText = false;
      builder.closeElement(name);
      if (name === 'tbl') builder.row('end');
      if (name === 'p') builder.break('paragraph');
    },
    text(text) {
      if (inText) builder.write(text);
    },
  });
  return builder.toString();
}

/** The text of the body with tracked changes accepted, followed by the footnotes and endnotes. */
export async function docxText(zip: Zip): Promise<string> {
  const texts: string[] = [];
  for (const name of [...zip.names.filter((name) => BODY.test(name)), ...NOTES]) {
    const part = await zip.read(name);
    if (part) texts.push(partText(decodeText(part).text));
  }
  return texts.join('\n\n');
}
