import { Refusal } from '../../errors/refusal';

/** The code that reads books and documents. Its encoding tables are half of the core, so the page loads it on demand. */
export function loadReaders() {
  return import('./readers').catch(() => {
    throw new Refusal('unavailable', 'The file reader could not be loaded. Check the connection, and reload the page.');
  });
}
