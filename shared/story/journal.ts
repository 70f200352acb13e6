/** One line of a campaign's timeline, in the user's language. */
export interface JournalLine {
  readonly at: string;
  /** Such as "Scene" or "New entry". */
  readonly kind: string;
  readonly title: string;
  readonly text: string;
  /** Where the item came from, such as a message of a chat. */
  readonly origin: string;
  /** Why the item is not in effect, such as "Undone", or empty. */
  readonly status: string;
}

/** `lines` are oldest first. Whatever the story wrote stays text, and never becomes a heading, a link or HTML. */
export function journalMarkdown(heading: string, lines: readonly JournalLine[]): string {
  const sections = lines.map(({ at, kind, title, text, origin, status }) => {
    const when = `${at.slice(0, 16).replace('T', ' ')} UTC`;
    const facts = [when, origin, status].filter((fact) => fact !== '').map(inline);
    return [`## ${inline(kind)}: ${inline(title)}`, `*${facts.join(' · ')}*`, paragraphs(text)];
  });
  return `${[`# ${inline(heading)}`, ...sections.flat()].filter((block) => block !== '').join('\n\n')}\n`;
}

function inline(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]<>#&~|]/g, '\\$&');
}

function paragraphs(text: string): string {
  return text
    .split('\n')
    .map((line) => inline(line).replace(/^(\d*)([-+=]|(?<=\d)[.)])/, '$1\\$2'))
    .filter((line) => line !== '')
    .join('\n\n');
}
