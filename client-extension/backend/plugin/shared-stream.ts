import type { StreamMessage } from './event-stream';

type Post =
  | { readonly kind: 'who-holds' | 'released' }
  | { readonly kind: 'holding'; readonly tab: number }
  | { readonly kind: 'tiding'; readonly tiding: StreamMessage };

export const LEADER_TIMEOUT_MS = 400;
export const LEADER_POLL_MS = 10_000;

type Tell = (tiding: StreamMessage) => void;

/**
 * One stream for all the tabs of a browser, which allows only six connections to a server.
 * One tab holds it and passes on what it hears. The others ask after it now and then, and take over from one that has
 * closed or been frozen. (Web Locks would be simpler, but a page served over plain HTTP has none.)
 */
export class SharedStream {
  readonly #tab = Math.random();
  readonly #channel: BroadcastChannel;
  readonly #hold: (tell: Tell, signal: AbortSignal) => void;
  readonly #tell: Tell;
  #holding: AbortController | undefined;
  #holder: number | undefined;
  #takeover: ReturnType<typeof setTimeout> | undefined;

  /** Hearing `opened` also means that the holder changed, and so that events may have been missed. */
  constructor(name: string, hold: (tell: Tell, signal: AbortSignal) => void, tell: Tell, signal: AbortSignal) {
    this.#hold = hold;
    this.#tell = tell;
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = ({ data }) => this.#hear(data);

    const asking = setInterval(() => this.#ask(), LEADER_POLL_MS);
    document.addEventListener('visibilitychange', () => document.hidden || this.#ask(), { signal });
    window.addEventListener('pagehide', () => this.#release(), { signal });
    signal.addEventListener('abort', () => {
      clearInterval(asking);
      this.#release();
      this.#channel.close();
    });
    this.#ask();
  }

  #post(post: Post): void {
    this.#channel.postMessage(post);
  }

  #ask(): void {
    if (this.#holding) {
      this.#post({ kind: 'holding', tab: this.#tab });
      return;
    }
    this.#post({ kind: 'who-holds' });
    clearTimeout(this.#takeover);
    // The tabs' waits differ, so that they seldom take over together.
    this.#takeover = setTimeout(() => this.#takeOver(), LEADER_TIMEOUT_MS * (1 + this.#tab / 2));
  }

  #takeOver(): void {
    this.#holding = new AbortController();
    this.#holder = this.#tab;
    this.#post({ kind: 'holding', tab: this.#tab });
    this.#hold((tiding) => {
      this.#post({ kind: 'tiding', tiding });
      this.#tell(tiding);
    }, this.#holding.signal);
  }

  #hear(post: Post): void {
    if (post.kind === 'holding') this.#meetHolder(post.tab);
    else if (post.kind === 'tiding') {
      if (!this.#holding) this.#tell(post.tiding);
    } else if (post.kind === 'released' || this.#holding) this.#ask();
  }

  /** Of two holders, the lower number stays. */
  #meetHolder(tab: number): void {
    if (this.#holding && this.#tab < tab) {
      this.#ask();
      return;
    }
    this.#stopHolding();
    if (this.#holder !== tab) this.#tell({ kind: 'opened' });
    this.#holder = tab;
  }

  #release(): void {
    if (this.#holding) this.#post({ kind: 'released' });
    this.#stopHolding();
    // A page that comes back from the browser's history has heard nothing meanwhile, whoever holds the stream.
    this.#holder = undefined;
  }

  #stopHolding(): void {
    clearTimeout(this.#takeover);
    this.#holding?.abort();
    this.#holding = undefined;
  }
}
