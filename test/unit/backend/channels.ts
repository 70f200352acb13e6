import { vi } from 'vitest';

export const channels: Channel[] = [];

/** A `BroadcastChannel` that runs on the test's clock, and whose tab can be frozen. */
export class Channel {
  frozen = false;
  readonly listeners = [];
  constructor(readonly name: string) {
    channels.push(this);
  }
  addEventListener(_type: string, listener) {
    this.listeners.push(listener);
  }
  postMessage(data: unknown) {
    const others = channels.filter((other) => other !== this && other.name === this.name);
    for (const other of this.frozen ? [] : others) setTimeout(() => other.receive(data), 1);
  }
  receive(data: unknown) {
    for (const listener of this.frozen ? [] : this.listeners) listener({ data });
  }
  close() {
    this.frozen = true;
  }
}

export function stubChannels(): void {
  channels.length = 0;
  vi.stubGlobal('BroadcastChannel', Channel);
}
