// Made-up files for the host-stall benchmark. `scale` is 1 for files near the limits.
import { zipSync } from 'fflate';

const MB = 2 ** 20;
const encode = (text: string) => new TextEncoder().encode(text);

let seed = 1;
function random(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

const SYLLABLES = 'ka lo mi ren tha vor esh un dal pi ost bre ny gar sul fen'.split(' ');
const WORDS = Array.from({ length: 30_000 }, (_, index) =>
  [...(index + 16).toString(16)].map((digit) => SYLLABLES[Number.parseInt(digit, 16)]).join(''),
);
/** A few words are common and most are rare, as in prose. */
const word = () => WORDS[Math.floor(WORDS.length ** random()) - 1];
const sentence = () => `The ${Array.from({ length: 11 }, word).join(' ')} of Old ${word()}.`;

export function prose(length: number): string {
  let text = '';
  while (text.length < length) text += `${sentence()} ${sentence()}${random() < 0.3 ? '\n\n' : ' '}`;
  return text;
}

export function worldInfo(count: number): Uint8Array {
  const entries = Array.from({ length: count }, (_, uid) => ({
    uid,
    key: [`place${uid}`, `district ${uid}`],
    comment: `Place ${uid}`,
    // One curly apostrophe makes JavaScript hold the whole file at two bytes a character.
    content: `Place ${uid}’s gate. ${prose(330)}`,
  }));
  return encode(JSON.stringify({ entries }));
}

const repeatedTo = (bytes: number, unit: string) => unit.repeat(Math.floor(bytes / encode(unit).length));
const distinctTo = (count: number, item: (index: number) => string) =>
  Array.from({ length: Math.floor(count) }, (_, index) => item(index));
const oneEntry = (fields: string) => encode(`{"entries":[{"content":"x",${fields}}]}`);

/** Lorebooks within the limits that are made to need the most memory. */
export const heavyBooks = (scale: number): Record<string, () => Uint8Array> => ({
  'one huge entry.json': () => oneEntry(`"comment":"${repeatedTo(60 * MB * scale, 'lore ')}’"`),
  'millions of keys.json': () => oneEntry(`"key":[${distinctTo(5e6 * scale, (index) => `"k${index}"`)}]`),
  'millions of objects.json': () =>
    encode(
      `{"entries":[${distinctTo(99_000 * scale, () => `{"content":"x","more":[${Array(35).fill('{"a":1,"b":2}')}]}`)}]}`,
    ),
  'millions of names.json': () =>
    encode(
      `{"entries":[${distinctTo(99_000 * scale, (uid) => `{"content":"x",${distinctTo(40, (index) => `"f${uid * 40 + index}":1`)}}`)}]}`,
    ),
  'millions of commas.csv': () => encode(`keys,content\n"${repeatedTo(60 * MB * scale, 'ab,')}",x\n`),
  'long rows.csv': () =>
    encode(`keys,content\n${distinctTo(99_000 * scale, (uid) => `k${uid},"’${'a ""b"" '.repeat(75)}"`).join('\n')}`),
});

const docx = (body: string) =>
  zipSync({ 'word/document.xml': encode(`<w:document><w:body>${body}</w:body></w:document>`) }, { level: 1 });

export const heavyFragments = (scale: number): Record<string, () => Uint8Array> => ({
  'short lines.txt': () => encode(repeatedTo(60 * MB * scale, 'a \r\n')),
  'dividers.md': () => encode(repeatedTo(60 * MB * scale, '*a*’\n\n# b\n')),
  'tags.html': () => encode(`<html><body>${repeatedTo(60 * MB * scale, '<p>a’<b>c</b>')}`),
  'paragraphs.docx': () => docx(repeatedTo(250 * MB * scale, '<w:p><w:r><w:t>Some lore’</w:t></w:r></w:p>')),
});
