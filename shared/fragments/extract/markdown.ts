const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=(?:#.*\n)*[\w"'-][\w "'-]{0,60}(?::\s| ?=))([\s\S]{0,8000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
/** A line of front matter: a field, a comment, an item of a list, a table's name, or something indented. */
const FIELD = /^(?:$|[\s#[\]-]|[^:=]{1,60}[:=])/;

/** Ordinary text between two horizontal rules is not front matter, and is kept. */
function withoutFrontMatter(text: string): string {
  const start = text.trimStart();
  const [block, , fields] = start.slice(0, 10_000).match(FRONT_MATTER) ?? [];
  return block && fields?.split('\n').every((line) => FIELD.test(line)) ? start.slice(block.length) : text;
}

/** Word processors that save Markdown embed each picture as a data URL, inline or as a reference at the end. */
const EMBEDDED_PICTURE = /!\[([^[\]\n]{0,500})\]\(<?data:image\/[\w.+-]{1,20};base64,[\w+/=]*>?\)/g;
const EMBEDDED_REFERENCE = /^\[[^[\]\n]{1,100}\]: ?<?data:image\/[\w.+-]{1,20};base64,[\w+/=]*>?/gm;

const TABLE_ROW = /^\|.*\|(?= *$)/gm;

/** Editors pad every cell to the widest, which would fill a passage with spaces. */
function unpadded(row: string): string {
  return row.replace(/ {2,}/g, ' ').replace(/-{4,}/g, '---');
}

/** Keeps Markdown's syntax, which is readable as it is, and drops front matter, embedded pictures and table padding. */
export function markdownText(text: string): string {
  return withoutFrontMatter(text)
    .replace(EMBEDDED_PICTURE, '$1')
    .replace(EMBEDDED_REFERENCE, '')
    .replace(TABLE_ROW, unpadded);
}
