/** The delay before the first retry, which doubles with each failure, and the longest delay. In milliseconds. */
export interface Backoff {
  readonly minTimeout: number;
  readonly maxTimeout: number;
}
