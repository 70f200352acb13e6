/** The separators between two runs of text, from the weakest to the strongest. */
const BREAKS = { none: '', space: ' ', cell: ' | ', line: '\n', paragraph: '\n\n' } as const;
export type Break = keyof typeof BREAKS;

const STRENGTH = Object.keys(BREAKS);
/** Millions of short strings take many times the memory of their text, so they are joined this many at a time. */
const JOINED_AT_ONCE = 4096;

/** Collects the plain text of an HTML or XML document. Of several breaks in a row, only the strongest is written. */
export class TextBuilder {
  readonly #joined: string[] = [];
  readonly #parts: string[] = [];
  #pending: Break = 'none';
  #skipped: { readonly name: string; readonly from: number; depth: number } | null = null;
  #inRow = false;

  write(text: string): void {
    if (text === '') return;
    const hasText = this.#joined.length + this.#parts.length > 0;
    if (hasText && this.#pending !== 'none') this.#parts.push(BREAKS[this.#pending]);
    this.#pending = 'none';
    this.#parts.push(text);
    if (this.#parts.length >= JOINED_AT_ONCE && !this.#skipped) this.#joined.push(this.#parts.splice(0).join(''));
  }

  break(wanted: Break): void {
    const kind = this.#inRow && (wanted === 'line' || wanted === 'paragraph') ? 'space' : wanted;
    if (STRENGTH.indexOf(kind) > STRENGTH.indexOf(this.#pending)) this.#pending = kind;
  }

  /** A table's row stays on one line, whatever paragraphs its cells hold. */
  row(edge: 'start' | 'end'): void {
    this.#inRow = false;
    this.break('line');
    this.#inRow = edge === 'start';
  }

  /** Drops what is written from here until the element closes. If it never closes, its text is kept. */
  skipElement(name: string): void {
    this.#skipped ??= { name, from: this.#parts.length, depth: 0 };
    if (this.#skipped.name === name) this.#skipped.depth += 1;
  }

  closeElement(name: string): void {
    if (this.#skipped?.name !== name || --this.#skipped.depth > 0) return;
    const dropped = this.#parts.splice(this.#skipped.from);
    this.#skipped = null;
    this.break((STRENGTH as Break[]).find((kind) => BREAKS[kind] === dropped[0]) ?? 'none');
  }

  toString(): string {
    return [...this.#joined, this.#parts.join('')].join('');
  }
}
