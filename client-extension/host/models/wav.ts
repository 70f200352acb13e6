/** The sample rate of speech-to-text models, in Hz. */
export const SAMPLE_RATE = 16_000;

const PIECE_SAMPLES = 120 * SAMPLE_RATE;
/** How far before a piece's maximum length to search for a pause. */
const SEARCH_SAMPLES = 10 * SAMPLE_RATE;
const PAUSE_SAMPLES = SAMPLE_RATE / 5;

function quietestMoment(samples: Float32Array, from: number, to: number): number {
  let best = { at: to, loudness: Number.POSITIVE_INFINITY };
  for (let start = from; start + PAUSE_SAMPLES <= to; start += PAUSE_SAMPLES) {
    const loudness = samples.subarray(start, start + PAUSE_SAMPLES).reduce((sum, sample) => sum + Math.abs(sample), 0);
    if (loudness <= best.loudness) best = { at: start + PAUSE_SAMPLES / 2, loudness };
  }
  return best.at;
}

/** Cuts a recording into pieces that any service accepts, at pauses so that no word is split. */
export function cutAtPauses(samples: Float32Array): Float32Array[] {
  const pieces: Float32Array[] = [];
  let start = 0;
  while (samples.length - start > PIECE_SAMPLES + SEARCH_SAMPLES) {
    const end = quietestMoment(samples, start + PIECE_SAMPLES - SEARCH_SAMPLES, start + PIECE_SAMPLES);
    pieces.push(samples.subarray(start, end));
    start = end;
  }
  return [...pieces, samples.subarray(start)];
}

/** A mono, 16-bit WAV file. */
export function encodeWav(samples: Float32Array): Blob {
  const pcm = Int16Array.from(samples, (sample) => Math.max(-1, Math.min(1, sample)) * 0x7fff);
  const size = (bytes: number) => Uint32Array.of(bytes);
  const [uncompressed, channels, bytesPerSample, bitsPerSample] = [1, 1, 2, 16];
  const format = [
    Uint16Array.of(uncompressed, channels),
    Uint32Array.of(SAMPLE_RATE, SAMPLE_RATE * bytesPerSample),
    Uint16Array.of(bytesPerSample, bitsPerSample),
  ];
  const parts = ['RIFF', size(36 + pcm.byteLength), 'WAVEfmt ', size(16), ...format, 'data', size(pcm.byteLength), pcm];
  return new Blob(parts, { type: 'audio/wav' });
}
