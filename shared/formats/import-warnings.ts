import { commaList, inEnglish, type MessageValue, msg, type Translatable } from '../errors/message';

/** Reports something that an import changed or cannot apply. `message` is a sentence without its full stop. */
export type Warn = (message: Translatable) => void;

const MAX_EXAMPLES = 3;
const MAX_WARNINGS = 40;

/** Counts the entries that a warning is about, and keeps the names of the first few. */
export class EntryTally {
  #count = 0;
  readonly #examples: (() => MessageValue)[] = [];

  add(labelEntry: () => MessageValue): void {
    if (this.#count++ < MAX_EXAMPLES) this.#examples.push(labelEntry);
  }

  lineFor(message: Translatable): Translatable {
    const count = this.#count;
    if (count === 0) return msg`${message}.`;
    const entries = count === 1 ? msg`1 entry` : msg`${count.toLocaleString('en')} entries`;
    const examples = [...this.#examples.map((label) => label()), ...(count > MAX_EXAMPLES ? ['…'] : [])];
    return msg`${message} (${entries}: ${commaList(examples)}).`;
  }
}

/** Groups an import's warnings by message, so that one about thousands of entries is still one line. */
export class ImportWarnings {
  /** By the warning's English text. */
  readonly #warnings = new Map<string, { readonly message: Translatable; readonly tally: EntryTally }>();
  #unlisted = 0;

  /** Warns about the file as a whole. */
  readonly warn: Warn = (message) => void this.#tallyOf(message, inEnglish(message));

  /** Warns about one entry. `labelEntry` is called by `lines`, if the entry is among the first few with that warning. */
  forEntry(labelEntry: () => MessageValue): Warn {
    const reported: string[] = [];
    return (message) => {
      const text = inEnglish(message);
      if (reported.includes(text)) return;
      const tally = this.#tallyOf(message, text);
      if (!tally) return;
      reported.push(text);
      tally.add(labelEntry);
    };
  }

  /** Adds a line even to a list that is full. The caller limits how many it adds. */
  warnAlways(message: Translatable, tally = new EntryTally()): void {
    this.#warnings.set(inEnglish(message), { message, tally });
  }

  /** Whether a warning quotes this name. */
  mentions(name: string): boolean {
    const quotation = quoted(name);
    return [...this.#warnings.keys()].some((text) => text.includes(quotation));
  }

  lines(): Translatable[] {
    const lines = [...this.#warnings.values()].map(({ message, tally }) => tally.lineFor(message));
    return this.#unlisted ? [...lines, msg`And ${this.#unlisted.toLocaleString('en')} more, not listed.`] : lines;
  }

  #tallyOf(message: Translatable, text: string): EntryTally | undefined {
    if (!this.#warnings.has(text)) {
      if (this.#warnings.size < MAX_WARNINGS) this.#warnings.set(text, { message, tally: new EntryTally() });
      else this.#unlisted++;
    }
    return this.#warnings.get(text)?.tally;
  }
}

/** Quotes a user's text for a message, on one line and cut to 40 characters. */
export function quoted(text: string): string {
  const start = [...text.slice(0, 80).replace(/\s+/g, ' ').trim()];
  return `“${start.slice(0, 40).join('')}${start.length > 40 ? '…' : ''}”`;
}

const MAX_LISTED = 10;

/** The first few items, for a message. */
export function listed(items: readonly MessageValue[], limit = MAX_LISTED): MessageValue {
  return commaList([...items.slice(0, limit), ...(items.length > limit ? ['…'] : [])]);
}

export const quotedList = (texts: readonly string[], limit = MAX_LISTED): MessageValue =>
  listed(texts.slice(0, limit + 1).map(quoted), limit);
