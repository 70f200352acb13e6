import type { StreamListener, StreamMessage } from '../transport';

/** What the tabs say to each other. A tab left open across an update still speaks these names, so they stay. */
type TabMessage =
  | { readonly kind: 'who-holds' | 'released' }
  | { readonly kind: 'holding'; readonly tab: number }
  | { readonly kind: 'tiding'; readonly tiding: StreamMessage };

/** How long a tab waits for the leader to answer before it takes over. */
export const LEADER_TIMEOUT_MS = 400;
export const LEADER_POLL_MS = 10_000;

type OpenStream = (listener: StreamListener, signal: AbortSignal) => void;

/**
 * Shares one event stream between all the tabs of a browser, which allows only six connections to a server.
 * One tab, the leader, holds the stream and relays its messages. The others poll the leader, and take over from one
 * that has closed or been frozen. (Web Locks would be simpler, but a page served over plain HTTP has none.)
 */
export class SharedStream {
  readonly #tabId = Math.random();
  readonly #channel: BroadcastChannel;
  readonly #openStream: OpenStream;
  readonly #listener: StreamListener;
  /** Set while this tab is the leader. */
  #ownStream: AbortController | undefined;
  #leaderId: number | undefined;
  #takeoverTimer: ReturnType<typeof setTimeout> | undefined;

  /** The listener also gets `opened` when the leader changes, since events may have been missed meanwhile. */
  constructor(channelName: string, openStream: OpenStream, listener: StreamListener, signal: AbortSignal) {
    this.#openStream = openStream;
    this.#listener = listener;
    this.#channel = new BroadcastChannel(channelName);
    this.#channel.onmessage = ({ data }) => this.#onTabMessage(data);

    const pollTimer = setInterval(() => this.#poll(), LEADER_POLL_MS);
    document.addEventListener('visibilitychange', () => document.hidden || this.#poll(), { signal });
    window.addEventListener('pagehide', () => this.#leave(), { signal });
    signal.addEventListener('abort', () => {
      clearInterval(pollTimer);
      this.#leave();
      this.#channel.close();
    });
    this.#poll();
  }

  #post(message: TabMessage): void {
    this.#channel.postMessage(message);
  }

  /** The leader announces itself. Any other tab asks for the leader, and takes over if none answers. */
  #poll(): void {
    if (this.#ownStream) {
      this.#post({ kind: 'holding', tab: this.#tabId });
      return;
    }
    this.#post({ kind: 'who-holds' });
    clearTimeout(this.#takeoverTimer);
    // Each tab waits a different time, so that two seldom take over together.
    this.#takeoverTimer = setTimeout(() => this.#becomeLeader(), LEADER_TIMEOUT_MS * (1 + this.#tabId / 2));
  }

  #becomeLeader(): void {
    this.#ownStream = new AbortController();
    this.#leaderId = this.#tabId;
    this.#post({ kind: 'holding', tab: this.#tabId });
    this.#openStream((message) => {
      this.#post({ kind: 'tiding', tiding: message });
      this.#listener(message);
    }, this.#ownStream.signal);
  }

  #onTabMessage(message: TabMessage): void {
    if (message.kind === 'holding') this.#onLeaderAnnounced(message.tab);
    else if (message.kind === 'tiding') {
      if (!this.#ownStream) this.#listener(message.tiding);
    } else if (message.kind === 'released' || this.#ownStream) this.#poll();
  }

  /** Of two leaders, the one with the lower id stays. */
  #onLeaderAnnounced(leaderId: number): void {
    if (this.#ownStream && this.#tabId < leaderId) {
      this.#poll();
      return;
    }
    this.#stepDown();
    if (this.#leaderId !== leaderId) this.#listener({ kind: 'opened' });
    this.#leaderId = leaderId;
  }

  #leave(): void {
    if (this.#ownStream) this.#post({ kind: 'released' });
    this.#stepDown();
    // A page that returns from the back/forward cache has missed events, even if the leader is still the same.
    this.#leaderId = undefined;
  }

  #stepDown(): void {
    clearTimeout(this.#takeoverTimer);
    this.#ownStream?.abort();
    this.#ownStream = undefined;
  }
}
