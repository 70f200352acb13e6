import { deflateSync, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { inflate } from '../../../shared/formats/containers/inflate';
import { unzip } from '../../../shared/formats/containers/unzip';

const letter = new TextEncoder().encode('The ferry sails at dusk. '.repeat(40));
const anArchive = (level = 6) => Buffer.from(zipSync({ 'a.txt': letter, post: { '港.txt': letter } }, { level }));
const directoryOf = (archive) => archive.indexOf('PK\x01\x02');

test.each([0, 6])('files are listed and read at compression level %i', (level) => {
  const zip = unzip(anArchive(level));
  expect(zip.names).toEqual(['a.txt', 'post/港.txt']);
  expect([...zip.read('post/港.txt')]).toEqual([...letter]);
  expect(zip.read('missing.txt')).toBeUndefined();
});

test('all reads together count against the limit', () => {
  const zip = unzip(anArchive(), letter.length + 1);
  zip.read('a.txt');
  expect(() => zip.read('post/港.txt')).toThrow(/larger than the limit/);
});

test('a file that is larger than its archive states is refused, not shortened', () => {
  const archive = anArchive();
  archive.writeUInt32LE(10, directoryOf(archive) + 24);
  expect(() => unzip(archive).read('a.txt')).toThrow(/damaged/);
});

test('a changed byte is caught by the checksum', () => {
  const archive = anArchive(0);
  archive[archive.indexOf('ferry')]++;
  expect(() => unzip(archive).read('a.txt')).toThrow(/damaged/);
});

test('a password is named as the cause', () => {
  const archive = anArchive();
  archive[directoryOf(archive) + 8] |= 1;
  expect(() => unzip(archive).read('a.txt')).toThrow(/password/);
});

test('a stream that unpacks past its limit is refused', () => {
  expect(() => inflate(gzipSync(Buffer.alloc(2 ** 21)), 'wrapped', 2 ** 20)).toThrow(/limit of 1 MB/);
});

test('a stream that is followed by megabytes of something else is refused without being read to its end', () => {
  const padded = Buffer.concat([deflateSync(letter), Buffer.alloc(2 ** 23, 7)]);
  expect(() => inflate(padded, 'wrapped')).toThrow(/damaged/);
});

test('a file that takes more room packed than unpacked counts by that', () => {
  const zip = unzip(zipSync({ 'empty.txt': new Uint8Array() }), 1);
  expect(() => zip.read('empty.txt')).toThrow(/larger than the limit/);
});
