import { expect, test } from 'vitest';
import { decodeText } from '../../../shared/text/decode-text';

/** Node has no encoders for these, so each character is looked up by running the decoder over all short byte runs. */
function encode(text, encoding) {
  const decoder = new TextDecoder(encoding);
  const bytesOf = new Map();
  for (let code = 0xfeff; code > 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    if (code <= 0xff || code >= 0x8100) bytesOf.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  return Uint8Array.from(
    [...text].flatMap((character) => (character < '\x7f' ? character.charCodeAt(0) : bytesOf.get(character))),
  );
}

test.each([
  ['windows-1251', 'Паром отходит от старой пристани на закате, и никто не знает, когда он вернётся обратно в город.'],
  ['shift_jis', '渡し船は夕暮れに古い港を出ます。いつ町に戻ってくるのかは、だれも知りません。'],
  ['gb18030', '渡船在黄昏的时候离开老码头，没有人知道它什么时候会回到这个城市，我们只能在这里等。'],
  ['big5', '渡船在黃昏的時候離開老碼頭，沒有人知道它什麼時候會回到這個城市，我們只能在這裡等。'],
  ['euc-kr', '나룻배는 해가 질 때 오래된 항구를 떠나고, 그 배가 언제 도시로 돌아오는지는 아무도 알지 못한다.'],
  [
    'windows-1250',
    'Prom odpływa ze starej przystani o zmierzchu i nikt nie wie, kiedy wróci do miasta. Żeglarze mówią, że są na nim duchy, które śpiewają, gdy się ściemnia, więc każdy się go boi i nie chce płynąć.',
  ],
])('a sentence in %s is recognised among the ASCII of a JSON file', (encoding, sentence) => {
  const text = `{${'"selective": false, "position": 0, '.repeat(50)}"content": "${sentence}"}`;
  expect(decodeText(encode(text, encoding))).toMatchObject({ text, guessed: true });
});

test.each([
  'Zoë',
  '¿Qué pasó? Pagó £5 por 3 m³ de leña.',
  'Größe, Maße und süße Äpfel für Bären',
  'A ação não é fácil, então a coração já está à mão. '.repeat(9),
  "L'été dernier, le héros était déjà près de la forêt où ça gèle. ".repeat(9),
  'Það er þögn á ánni þótt ég sé þar í bátnum. '.repeat(9),
])('Western text is not taken for another script: %#', (text) => {
  expect(decodeText(Buffer.from(text, 'latin1'))).toMatchObject({ text, encoding: 'windows-1252' });
});

test.each([
  'Żeglarz płynie łodzią, śpiewając.',
  'Łódź już odpłynęła.',
  'Źrebię śpi przy łące, a żagiel łopocze na wietrze.',
])('the short Polish text "%s" is read', (text) => {
  expect(decodeText(encode(text, 'windows-1250'))).toEqual({ text, encoding: 'windows-1250', guessed: true });
});

test('the quotes, dashes and euro sign of Windows-1252 are read', () => {
  expect(decodeText(Buffer.from('\x93\x85\x94 \x96 \x802, \x93no\x94, it\x92s \x97\x97', 'latin1')).text).toBe(
    '“…” – €2, “no”, it’s ——',
  );
});

test.each(['The ferry sails.\n', '一艘渡船。\n它在黄昏出发。\n', 'Паром ждёт.', 'नाव आ गई'])(
  'UTF-16 is read in both byte orders, with and without a mark: %#',
  (text) => {
    for (const saved of [text, `\ufeff${text}`]) {
      expect(decodeText(Buffer.from(saved, 'utf16le'))).toEqual({ text, encoding: 'utf-16le', guessed: false });
      expect(decodeText(Buffer.from(saved, 'utf16le').swap16()).text).toBe(text);
    }
  },
);

test('UTF-8 that is cut off inside a letter keeps its other letters, and counts as a guess', () => {
  const bytes = Buffer.from('Zoë, café, naïve é').subarray(0, -1);
  expect(decodeText(bytes)).toEqual({ text: 'Zoë, café, naïve \ufffd', encoding: 'utf-8', guessed: true });
});

test('UTF-8 with an invalid byte counts as a guess, so that the user is told to check it', () => {
  expect(decodeText(Buffer.concat([Buffer.from('Zoë, café, naïve '), Buffer.from([0xff])])).guessed).toBe(true);
});

test.each([
  'Dear Zoë,\n\nThe café is shut until the ferry is back, so meet me on the old pier at dusk.\0\nYours',
  'Beware.\0',
  'Run\0\nnow',
  'The\0end',
  '{"a":"b\0c"}',
  '渡し船は夕暮れに古い港を出ます。\0いつ町に戻ってくるのかは、だれも知りません。',
])('a stray zero does not turn the UTF-8 text %j into UTF-16', (text) => {
  expect(decodeText(Buffer.from(text))).toMatchObject({ text, encoding: 'utf-8' });
});

test('a run of zeros is not text', () => {
  expect(() => decodeText(new Uint8Array(100))).toThrow(/binary/);
});

test.each(['utf8', 'latin1'])('a long file in %s whose only accent comes at its end is read', (encoding) => {
  const text = `${'The ferry sails. '.repeat(20_000)}Zoë waves.`;
  expect(decodeText(Buffer.from(text, encoding)).text).toBe(text);
});

test.each(['café,The café is shut.', 'Zoë,Zoë is naïve.', 'José,El señor de la montaña'])(
  'the few accents of the spreadsheet row %j are read as Western',
  (row) => {
    const text = `keys,content\r\n${row}\r\n`;
    expect(decodeText(Buffer.from(text, 'latin1')).text).toBe(text);
  },
);

test('binary data with zeros in it is not read as UTF-16', () => {
  const block = 'a \xe2\x40\x4c\xb2 \x05\x61\x97aa \xd2\xd2\x0c\x16 \x05n\0aaaa \x0e\x79\x05';
  expect(() => decodeText(Buffer.from(`o\0\x36\x03\0\0${block.repeat(20)}`, 'latin1'))).toThrow(/binary/);
});

test('a long UTF-8 text is read as such, wherever the sample cuts a letter', () => {
  for (const padding of ['', 'a', 'ab']) {
    const text = padding + '渡船在黄昏的时候离开老码头。'.repeat(1_000);
    expect(decodeText(Buffer.from(text))).toEqual({ text, encoding: 'utf-8', guessed: false });
  }
});
