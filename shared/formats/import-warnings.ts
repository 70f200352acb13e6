/** Takes one thing that an import changed or cannot honour, as a sentence without its full stop. */
export type Warn = (message: string) => void;

const MOST_EXAMPLES = 3;
const MOST_WARNINGS = 40;

/** Gathers warnings, so that one which concerns thousands of entries is still one line. */
export class ImportWarnings {
  readonly #warnings = new Map<string, { count: number; examples: string[] }>();
  #unlisted = 0;

  /** Warns about the file as a whole. */
  readonly warn: Warn = (message) => void this.#group(message);

  /** Warns about one entry, which is named only if it is among the first few with that warning. */
  forEntry(nameEntry: () => string): Warn {
    const said: string[] = [];
    return (message) => {
      if (said.includes(message)) return;
      const group = this.#group(message);
      if (!group) return;
      said.push(message);
      group.count++;
      if (group.examples.length < MOST_EXAMPLES) group.examples.push(nameEntry());
    };
  }

  lines(): string[] {
    const lines = [...this.#warnings].map(([message, { count, examples }]) => {
      if (count === 0) return `${message}.`;
      const entries = count === 1 ? '1 entry' : `${count.toLocaleString('en')} entries`;
      return `${message} (${entries}: ${examples.join(', ')}${count > examples.length ? ', …' : ''}).`;
    });
    return this.#unlisted ? [...lines, `${this.#unlisted.toLocaleString('en')} more warnings are not listed.`] : lines;
  }

  #group(message: string) {
    if (!this.#warnings.has(message)) {
      if (this.#warnings.size < MOST_WARNINGS) this.#warnings.set(message, { count: 0, examples: [] });
      else this.#unlisted++;
    }
    return this.#warnings.get(message);
  }
}

/** A user's text as a message shows it: in quotes, on one line, and short. */
export function quoted(text: string): string {
  const start = [...text.slice(0, 80).replace(/\s+/g, ' ').trim()];
  return `“${start.slice(0, 40).join('')}${start.length > 40 ? '…' : ''}”`;
}
