import { walkMarkup } from './markup';
import { TextBuilder } from './text-builder';

const tags = (names: string) => new Set(names.split(' '));
const PARAGRAPHS = tags(
  'address article aside blockquote body caption details div dl fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr main ol p pre section summary table ul',
);
const LINES = tags('dd dt li');
/** Elements whose content is not part of the page's text. */
const SKIPPED = tags('script style title template noscript nav svg select button iframe rt rp');

const PROLOGUE = /\s*(?:<\?xml[^>]{0,200}>|<!--.*?-->)/gsy;
const WHOLE_PAGE = /^\s*<(?:!doctype\s+html|html|head|body)[\s>]/i;

/** A whole page is detected by its content. A text with a few tags counts as HTML only if its filename says so. */
export function isHtml(text: string, filename: string): boolean {
  const start = text.slice(0, 8192);
  return WHOLE_PAGE.test(start.replace(PROLOGUE, '')) || (/\.x?html?$/i.test(filename) && /<[a-z]/i.test(start));
}

export function htmlText(html: string): string {
  const builder = new TextBuilder();
  let preformatted = false;
  let afterBreak = false;
  const breakAt = (name: string) => {
    if (name === 'table') builder.row('end');
    if (PARAGRAPHS.has(name)) builder.break('paragraph');
    if (LINES.has(name)) builder.break('line');
  };
  // XHTML may self-close these elements. An HTML tokenizer would take the rest of the file for their content.
  walkMarkup(html.replace(/<(?:title|script|style)\b[^<>]{0,500}\/>/gi, ''), 'html', {
    open(name) {
      breakAt(name);
      if (SKIPPED.has(name)) builder.skipElement(name);
      if (name === 'pre') preformatted = true;
      if (name === 'tr') builder.row('start');
      if (name === 'td' || name === 'th') builder.break('cell');
      if (name === 'br') builder.break(afterBreak ? 'paragraph' : 'line');
      afterBreak = name === 'br';
    },
    close(name) {
      builder.closeElement(name);
      breakAt(name);
      if (name === 'pre') preformatted = false;
    },
    text(text) {
      if (preformatted) return builder.write(text);
      const words = text.trim();
      if (/^\s/.test(text)) builder.break('space');
      builder.write(words.replace(/\s+/g, ' '));
      if (!text.endsWith(words)) builder.break('space');
      afterBreak &&= words === '';
    },
  });
  return builder.toString();
}
