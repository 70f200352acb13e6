import { tooManyEntries } from '../../errors/limit-refusals';
import { LIMITS } from '../../errors/limits';
import { type MessageValue, msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { quoted, type Warn } from '../import-warnings';

/** Limits far beyond a full book. Without them a file of nothing but `{}` or syntax errors would take gigabytes. */
const MAX = { containers: 4_000_000, values: 12_000_000, repairs: 1_000_000 };
const COUNTED = { containers: msg`objects and lists`, values: msg`values`, repairs: msg`errors to repair` };
const END_OF_FILE = msg`the end of the file`;

const NUMBER_OR_WORD = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these inside a string.
const PLAIN_CHARACTERS = /[^"\\\x00-\x1f]*/y;
const PYTHON_NUMBER = /NaN|-?Infinity/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const LINE_COMMENT = /\/\/.*/y;
const UNICODE_SPACE = /\s+/y;
const UNFINISHED_VALUE = /[\w.+-]{0,24}\s*$/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: C programs and DOS tools end a file with these.
const NOT_END_PADDING = /[^\0\x1a\s]/;
const FENCE = /^[ \t]*(?:```|~~~)[\w \t]*[\r\n]/m;

/** Where the JSON starts, if the text is JSON, bare or in a code fence as models write it. */
export function findJson(text: string): number | undefined {
  if (/^\s*(?:[{[]|\/[/*])/.test(text)) return 0;
  const fence = FENCE.exec(text.slice(0, 4096)) ?? /^\s*```(?:json)?/i.exec(text);
  if (!fence) return undefined;
  const start = fence.index + fence[0].length;
  return /^\s*[{[]/.test(text.slice(start)) ? start : undefined;
}

/**
 * Parses hand-edited JSON. Only syntax errors with one possible meaning are repaired, each with a warning. Anything else
 * is refused with its line and column.
 *
 * jsonrepair is not used here because it changes a book without saying so: it closes a cut-off file, drops the
 * backslash of a key such as `/\d+/`, and leaves repeated uids for `JSON.parse` to discard.
 */
export function parseJson(text: string, warn: Warn, start = 0): unknown {
  if (start > 0) warn(msg`The JSON was taken out of the code fence around it`);
  return JSON.parse(new JsonRepairer(text, start, warn).repair());
}

/** Walks the text once, checks grammar and limits before anything is built, and copies it with its errors repaired. */
class JsonRepairer {
  readonly #text: string;
  readonly #fenced: boolean;
  readonly #warn: Warn;
  #at: number;
  #copiedTo: number;
  readonly #pieces: string[] = [];
  readonly #counts = { containers: 0, values: 0, repairs: 0 };

  constructor(text: string, start: number, warn: Warn) {
    this.#text = text;
    this.#fenced = start > 0;
    this.#warn = warn;
    this.#at = start;
    this.#copiedTo = start;
  }

  repair(): string {
    this.#skipSpace();
    this.#value(0, false);
    this.#skipSpace();
    const rest = this.#text.slice(this.#at);
    const closesFence = this.#fenced && /^(?:```|~~~)/.test(rest);
    if (closesFence && /(?:```|~~~)\w*\s{0,80}[{[]/.test(rest.slice(3))) {
      throw new Refusal('unreadable', msg`The file holds more than one block of JSON. Save each as a file of its own.`);
    }
    if (NOT_END_PADDING.test(rest) && !closesFence) throw this.#expected(END_OF_FILE);
    return this.#pieces.join('') + this.#text.slice(this.#copiedTo, this.#at);
  }

  #value(depth: number, holdsEntries: boolean): void {
    this.#count('values');
    const first = this.#text[this.#at];
    if (first === '"') this.#string();
    else if (first === '{' || first === '[') this.#container(first === '{' ? '}' : ']', depth + 1, holdsEntries);
    else if (!this.#skip(NUMBER_OR_WORD)) this.#repairNumber();
  }

  #repairNumber(): void {
    const start = this.#at;
    if (!this.#skip(PYTHON_NUMBER)) throw this.#expected(msg`a value`);
    this.#replace(start, this.#at, 'null');
    this.#warn(msg`NaN or Infinity, which JSON does not allow, was read as unstated`);
  }

  #container(close: string, depth: number, holdsEntries: boolean): void {
    this.#checkLimits(depth);
    const names = holdsEntries || depth === 1 ? new Set<string>() : undefined;
    let records = 0;
    let members = 0;
    this.#at++;
    this.#skipSpace();
    while (this.#text[this.#at] !== close) {
      const isEntries = close === '}' && this.#name(names, holdsEntries);
      if (this.#text[this.#at] === '{') records++;
      if (close === '}' || names) members++;
      if (Math.max(records, members) > LIMITS.entriesInBook) throw tooManyEntries();
      this.#value(depth, isEntries && depth <= 3);
      this.#separator(close);
    }
    this.#at++;
  }

  #checkLimits(depth: number): void {
    if (depth > LIMITS.jsonDepth) {
      throw new Refusal(
        'too-large',
        msg`The JSON is nested deeper than the limit of ${LIMITS.jsonDepth} levels, at ${this.#position()}.`,
      );
    }
    this.#count('containers');
  }

  #count(what: keyof typeof MAX): void {
    if (++this.#counts[what] <= MAX[what]) return;
    throw new Refusal(
      'too-large',
      msg`The JSON holds more ${COUNTED[what]} than the limit of ${MAX[what].toLocaleString('en')}.`,
    );
  }

  /** Skips a member's name and colon, and returns whether the name is `entries`. */
  #name(seen: Set<string> | undefined, namesAnEntry: boolean): boolean {
    const start = this.#at;
    if (this.#text[start] !== '"') throw this.#expected(msg`a field name in double quotes`);
    this.#string();
    const isEntries = this.#at - start === 9 && this.#text.startsWith('"entries"', start);
    if (seen) {
      const name = this.#text.slice(start, this.#at);
      if (seen.has(name)) this.#repeatedName(name, namesAnEntry);
      seen.add(name);
    }
    this.#skipSpace();
    if (this.#text[this.#at] !== ':') throw this.#expected('“:”');
    this.#at++;
    this.#skipSpace();
    return isEntries;
  }

  /** `JSON.parse` keeps only the last member of a name, which would lose entries in silence. */
  #repeatedName(name: string, namesAnEntry: boolean): void {
    if (name === '"entries"' && !namesAnEntry) {
      throw new Refusal('unreadable', msg`The file has a second “entries” at ${this.#position()}. Merge the two.`);
    }
    if (!namesAnEntry && !/^"\d+"$/.test(name)) return;
    this.#replace(this.#at - 1, this.#at, ` again at ${this.#at}"`);
    this.#warn(msg`Some entries were filed under the same number, and all were kept`);
  }

  #separator(close: string): void {
    this.#skipSpace();
    if (this.#text[this.#at] === close) return;
    if (this.#text[this.#at] !== ',') throw this.#expected(msg`“,” or “${close}”`);
    const comma = this.#at++;
    this.#skipSpace(false);
    if (this.#text[this.#at] === close) {
      this.#replace(comma, this.#at, '');
      this.#warn(msg`A comma before a closing bracket was ignored`);
    } else if (this.#text[this.#at - 1] !== ',') {
      this.#at = comma + 1;
      this.#skipSpace();
    }
  }

  #string(): void {
    this.#at++;
    for (this.#skip(PLAIN_CHARACTERS); this.#text[this.#at] !== '"'; this.#skip(PLAIN_CHARACTERS)) {
      if (this.#at >= this.#text.length) throw this.#expected(msg`the end of the text`);
      if (!this.#skip(ESCAPE)) this.#repairCharacter();
    }
    this.#at++;
  }

  #repairCharacter(): void {
    const character = this.#text.charAt(this.#at++);
    const next = this.#text[this.#at];
    const isDropped = (character === '\r' && next === '\n') || (character === '\\' && next === "'");
    this.#replace(this.#at - 1, this.#at, isDropped ? '' : JSON.stringify(character).slice(1, -1));
    this.#warn(
      character === '\\'
        ? msg`A backslash that JSON does not allow was read as plain text`
        : msg`A line break or tab inside a text, which JSON does not allow, was kept`,
    );
  }

  /** Skips white space and comments. With `repair`, those that JSON does not allow are dropped from the copy. */
  #skipSpace(repair = true): void {
    for (;;) {
      let code = this.#text.charCodeAt(this.#at);
      while (code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09) code = this.#text.charCodeAt(++this.#at);
      if (code !== 0x2f && code < 0xa0) return;
      const start = this.#at;
      if (this.#skip(LINE_COMMENT) || this.#skipBlockComment()) this.#warn(msg`Comments in the JSON were left out`);
      else if (!this.#skip(UNICODE_SPACE)) return;
      if (repair) this.#replace(start, this.#at, '');
    }
  }

  #skipBlockComment(): boolean {
    if (!this.#text.startsWith('/*', this.#at)) return false;
    const end = this.#text.indexOf('*/', this.#at + 2);
    this.#at = end < 0 ? this.#text.length : end + 2;
    return true;
  }

  #skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    const found = pattern.test(this.#text);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  #replace(start: number, end: number, replacement: string): void {
    this.#pieces.push(this.#text.slice(this.#copiedTo, start), replacement);
    this.#copiedTo = end;
    this.#count('repairs');
  }

  #expected(what: MessageValue): Refusal {
    const position = this.#position();
    const found = quoted(this.#text.slice(this.#at, this.#at + 24));
    const isCutOff = what !== END_OF_FILE && this.#skip(UNFINISHED_VALUE);
    return new Refusal(
      'unreadable',
      isCutOff
        ? msg`The file is cut off: it ends at ${position}, before its JSON is complete.`
        : msg`The JSON is broken at ${position}: expected ${what}, but found ${found}.`,
    );
  }

  #position(): Translatable {
    let line = 1;
    let lineStart = 0;
    for (let at = this.#text.indexOf('\n'); at >= 0 && at < this.#at; at = this.#text.indexOf('\n', at + 1)) {
      line++;
      lineStart = at + 1;
    }
    return msg`line ${line}, column ${this.#at - lineStart + 1}`;
  }
}
