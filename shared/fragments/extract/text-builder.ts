/** What can part two runs of text, from the weakest to the strongest. */
const BREAKS = { none: '', space: ' ', cell: ' | ', line: '\n', paragraph: '\n\n' } as const;
export type Break = keyof typeof BREAKS;

const STRENGTH = Object.keys(BREAKS);

/** Gathers the text of marked-up documents. Of several breaks in a row, the strongest stands. */
export class TextBuilder {
  readonly #parts: string[] = [];
  #pending: Break = 'none';
  #leftOut: { readonly name: string; readonly from: number; depth: number } | null = null;
  #inRow = false;

  write(text: string): void {
    if (text === '') return;
    if (this.#parts.length > 0 && this.#pending !== 'none') this.#parts.push(BREAKS[this.#pending]);
    this.#pending = 'none';
    this.#parts.push(text);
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

  /** Drops what is written from here to the element's close. One that never closes loses nothing. */
  skipElement(name: string): void {
    this.#leftOut ??= { name, from: this.#parts.length, depth: 0 };
    if (this.#leftOut.name === name) this.#leftOut.depth += 1;
  }

  closeElement(name: string): void {
    if (this.#leftOut?.name !== name || --this.#leftOut.depth > 0) return;
    const dropped = this.#parts.splice(this.#leftOut.from);
    this.#leftOut = null;
    this.break((STRENGTH as Break[]).find((kind) => BREAKS[kind] === dropped[0]) ?? 'none');
  }

  toString(): string {
    return this.#parts.join('');
  }
}
