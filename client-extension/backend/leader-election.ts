/** What the tabs say to each other. A tab left open across an update still speaks these names, so they stay. */
type ElectionMessage = { readonly kind: 'who-holds' | 'released' } | { readonly kind: 'holding'; readonly tab: number };

export const LEADER_POLL_MS = 10_000;

export interface ElectionOptions {
  /** How long a tab waits for an answer before it takes over: while it knows of no leader, and once it does. */
  readonly timeoutMs: { readonly vacant: number; readonly held: number };
  /** Whether this tab would take over now. By default it always would. */
  readonly wantsToLead?: () => boolean;
  /** This tab leads until `term` aborts. */
  onLead(term: AbortSignal): void;
  /** Another tab leads now, or this one has come back and cannot tell what it missed. */
  onFollow(): void;
}

/**
 * Chooses one tab of a browser to lead. The others poll it, and take over from one that has closed or been frozen.
 * Two tabs may lead for a moment. (Web Locks would be simpler, but a page served over plain HTTP has none, and a frozen
 * tab keeps its locks.) The channel may carry other messages too.
 */
export class LeaderElection {
  readonly #channel: BroadcastChannel;
  readonly #options: ElectionOptions;
  /** Set while this tab is the leader. */
  #term: AbortController | undefined;
  /** Names a term. A later term has a lower id. */
  #leaderId: number | undefined;
  #takeoverTimer: ReturnType<typeof setTimeout> | undefined;

  /** Closes the channel when the signal aborts. */
  constructor(channel: BroadcastChannel, options: ElectionOptions, signal: AbortSignal) {
    this.#channel = channel;
    this.#options = options;
    channel.addEventListener('message', ({ data }) => this.#onMessage(data));

    const pollTimer = setInterval(() => this.poll(), LEADER_POLL_MS);
    document.addEventListener('visibilitychange', () => document.hidden || this.poll(), { signal });
    window.addEventListener('pagehide', () => this.#leave(), { signal });
    signal.addEventListener('abort', () => {
      clearInterval(pollTimer);
      this.#leave();
      channel.close();
    });
    this.poll();
  }

  get role(): 'leader' | 'follower' | 'undecided' {
    if (this.#term) return 'leader';
    return this.#leaderId === undefined ? 'undecided' : 'follower';
  }

  /** The leader announces itself. Any other tab asks for the leader, and takes over if none answers. */
  poll(): void {
    if (this.#term) {
      this.#post({ kind: 'holding', tab: this.#leaderId as number });
      return;
    }
    this.#post({ kind: 'who-holds' });
    const { vacant, held } = this.#options.timeoutMs;
    // Each tab waits a different time, so that two seldom take over together.
    const delay = (this.role === 'follower' ? held : vacant) * (1 + Math.random() / 2);
    this.#takeoverTimer ??= setTimeout(() => this.#lead(), delay);
  }

  #post(message: ElectionMessage): void {
    this.#channel.postMessage(message);
  }

  #lead(): void {
    this.#takeoverTimer = undefined;
    if (this.#options.wantsToLead?.() === false) return;
    this.#term = new AbortController();
    this.#leaderId = Math.random() - Date.now();
    this.poll();
    this.#options.onLead(this.#term.signal);
  }

  #onMessage(message: ElectionMessage): void {
    if (message.kind === 'holding') this.#onLeaderAnnounced(message.tab);
    else if (message.kind === 'who-holds' && this.#term) this.poll();
    else if (message.kind === 'released') {
      if (!this.#term) this.#forgetLeader();
      this.poll();
    }
  }

  /** Of two leaders the later one stays, so that a tab that thaws does not take back what another has set up. */
  #onLeaderAnnounced(leaderId: number): void {
    if (this.#term && (this.#leaderId as number) < leaderId) {
      this.poll();
      return;
    }
    const isNew = this.#leaderId !== leaderId;
    this.#forgetLeader();
    this.#leaderId = leaderId;
    if (isNew) this.#options.onFollow();
  }

  /** A page that returns from the back/forward cache has missed messages, even if the leader is still the same. */
  #leave(): void {
    if (this.#term) this.#post({ kind: 'released' });
    this.#forgetLeader();
  }

  #forgetLeader(): void {
    clearTimeout(this.#takeoverTimer);
    this.#takeoverTimer = undefined;
    this.#leaderId = undefined;
    const term = this.#term;
    this.#term = undefined;
    term?.abort();
  }
}
