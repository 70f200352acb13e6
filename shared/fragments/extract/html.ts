import { walkMarkup } from './markup';
import { TextBuilder } from './text-builder';

const tags = (names: string) => new Set(names.split(' '));
const PARAGRAPHS = tags(
  'address article aside blockquote body caption details div dl fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr main ol p pre section summary table ul',
);
const LINES = tags('dd dt li');
/** Not what a reader of the page would call its text. */
const LEFT_OUT = tags('script style title template noscript nav svg select button iframe rt rp');

const PROLOGUE = /\s*(?:<\?xml[^>]{0,200}>|<!--.*?-->)/gsy;
const WHOLE_PAGE = /^\s*<(?:!doctype\s+html|html|head|body)[\s>]/i;

/** A whole page is told by its content. A few tags in a text are a part of that text, unless its name says HTML. */
export function isHtml(text: string, filename: string): boolean {
  const start = text.slice(0, 8192);
  return WHOLE_PAGE.test(start.replace(PROLOGUE, '')) || (/\.x?html?$/i.test(filename) && /<[a-z]/i.test(start));
}

export function htmlText(html: string): string {
  const prose = new TextBuilder();
  let preformatted = false;
  let afterBreak = false;
  const partAt = (name: string) => {
    if (name === 'table') prose.row('end');
    if (PARAGRAPHS.has(name)) prose.break('paragraph');
    if (LINES.has(name)) prose.break('line');
  };
  // XHTML may close these on the spot, where HTML would take the rest of the file for their content.
  walkMarkup(html.replace(/<(?:title|script|style)\b[^<>]{0,500}\/>/gi, ''), 'html', {
    open(name) {
      partAt(name);
      if (LEFT_OUT.has(name)) prose.skipElement(name);
      if (name === 'pre') preformatted = true;
      if (name === 'tr') prose.row('start');
      if (name === 'td' || name === 'th') prose.break('cell');
      if (name === 'br') prose.break(afterBreak ? 'paragraph' : 'line');
      afterBreak = name === 'br';
    },
    close(name) {
      prose.closeElement(name);
      partAt(name);
      if (name === 'pre') preformatted = false;
    },
    text(text) {
      if (preformatted) return prose.write(text);
      const words = text.trim();
      if (/^\s/.test(text)) prose.break('space');
      prose.write(words.replace(/\s+/g, ' '));
      if (!text.endsWith(words)) prose.break('space');
      afterBreak &&= words === '';
    },
  });
  return prose.toString();
}
