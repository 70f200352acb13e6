import { deflateSync, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { inflate } from '../../../../shared/formats/containers/inflate';
import { unzip } from '../../../../shared/formats/containers/unzip';

const letter = new TextEncoder().encode('The ferry sails at dusk. '.repeat(40));
const anArchive = (level = 6) => Buffer.from(zipSync({ 'a.txt': letter, post: { '港.txt': letter } }, { level }));
const directoryOf = (archive) => archive.indexOf('PK\x01\x02');

test.each([0, 6])('files are listed and read at compression level %i', async (level) => {
  const zip = await unzip(anArchive(level));
  expect(zip.names).toEqual(['a.txt', 'post/港.txt']);
  expect([...(await zip.read('post/港.txt'))]).toEqual([...letter]);
  expect(await zip.read('missing.txt')).toBeUndefined();
});

test('all reads together count against the limit', async () => {
  const zip = await unzip(anArchive(), letter.length + 1);
  await zip.read('a.txt');
  await expect(zip.read('post/港.txt')).rejects.toThrow(/larger than the limit/);
});

test('a file that is larger than its archive states is refused, not shortened', async () => {
  const archive = anArchive();
  archive.writeUInt32LE(10, directoryOf(archive) + 24);
  await expect((await unzip(archive)).read('a.txt')).rejects.toThrow(/damaged/);
});

test('a changed byte is caught by the checksum', async () => {
  const archive = anArchive(0);
  archive[archive.indexOf('ferry')]++;
  await expect((await unzip(archive)).read('a.txt')).rejects.toThrow(/damaged/);
});

test('a password is named as the cause', async () => {
  const archive = anArchive();
  archive[directoryOf(archive) + 8] |= 1;
  await expect((await unzip(archive)).read('a.txt')).rejects.toThrow(/password/);
});

test('a stream that unpacks past its limit is refused', () => {
  expect(() => inflate(gzipSync(Buffer.alloc(2 ** 21)), 2 ** 20)).toThrow(/limit of 1 MB/);
});

test('a stream that is followed by megabytes of something else is refused without being read to its end', () => {
  const padded = Buffer.concat([deflateSync(letter), Buffer.alloc(2 ** 23, 7)]);
  expect(() => inflate(padded)).toThrow(/damaged/);
});

test('a file that takes more room packed than unpacked counts by that', async () => {
  const zip = await unzip(zipSync({ 'empty.txt': new Uint8Array() }), 1);
  await expect(zip.read('empty.txt')).rejects.toThrow(/larger than the limit/);
});

test('names with backslashes or ".." are read, as nothing is written to disk', async () => {
  const zip = await unzip(zipSync({ 'word\\a.txt': letter, '../b.txt': letter, '/c.txt': letter }));
  expect(zip.names).toEqual(['word/a.txt', '../b.txt', '/c.txt']);
  expect([...(await zip.read('word/a.txt'))]).toEqual([...letter]);
});

test('an archive that is a view into a larger buffer is read', async () => {
  const zip = await unzip(Buffer.concat([Buffer.alloc(9000, 1), anArchive()]).subarray(9000));
  expect([...(await zip.read('a.txt'))]).toEqual([...letter]);
});

test('an archive of more files than the limit is refused', async () => {
  const files = Object.fromEntries(Array.from({ length: 20_001 }, (_, index) => [index, new Uint8Array()]));
  await expect(unzip(zipSync(files, { level: 0 }))).rejects.toThrow(/more files than the limit of 20,000/);
});
