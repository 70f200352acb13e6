import { expect, test } from 'vitest';
import { cutAtPauses, encodeWav, SAMPLE_RATE } from '../../../client-extension/host/models/wav';

test('a long recording is cut in a pause, and loses nothing', () => {
  const samples = new Float32Array(200 * SAMPLE_RATE).fill(0.5).fill(0, 114 * SAMPLE_RATE, 115 * SAMPLE_RATE);
  const [first, second, ...more] = cutAtPauses(samples);
  expect([first.at(-1), second[0], first.length + second.length, more]).toEqual([0, 0, samples.length, []]);
});

test('a WAV file states its sizes and its rate, and clips what is too loud', async () => {
  const file = Buffer.from(await encodeWav(Float32Array.of(0, 2)).arrayBuffer());
  expect([4, 24, 40].map((offset) => file.readUInt32LE(offset))).toEqual([file.length - 8, SAMPLE_RATE, 4]);
  expect(file.readInt16LE(46)).toBe(0x7fff);
});
