import { context } from './context';

type Listener = (...args: never[]) => unknown;

interface Events {
  readonly eventTypes: Readonly<Record<string, string | undefined>>;
  readonly eventSource: {
    readonly events: Readonly<Record<string, readonly Listener[] | undefined>>;
    on(event: string, listener: Listener): void;
    makeFirst(event: string, listener: Listener): void;
    makeLast(event: string, listener: Listener): void;
    removeListener(event: string, listener: Listener): void;
    emit(event: string, ...args: unknown[]): Promise<void>;
  };
}

const ownListeners = new WeakSet<Listener>();

/**
 * Listens to one of SillyTavern's events, by its name in `eventTypes`, until the signal aborts. SillyTavern awaits each
 * listener, so one that returns a promise delays whatever emitted the event.
 */
export function onHostEvent(name: string, listener: Listener, signal: AbortSignal): void {
  const { eventSource, eventTypes } = context<Events>();
  const event = eventTypes[name];
  // Older hosts lack some events.
  if (event === undefined || signal.aborted) return;
  ownListeners.add(listener);
  eventSource.on(event, listener);
  signal.addEventListener('abort', () => eventSource.removeListener(event, listener), { once: true });
}

/** Whether anything but RoleForge listens to the event. */
export function hasOtherListeners(name: string): boolean {
  const { eventSource, eventTypes } = context<Events>();
  return (eventSource.events[eventTypes[name] ?? name] ?? []).some((listener) => !ownListeners.has(listener));
}

/** Makes a registered listener the first or the last one called for its event. */
export function moveListener(name: string, listener: Listener, to: 'first' | 'last'): void {
  const { eventSource, eventTypes } = context<Events>();
  eventSource[to === 'first' ? 'makeFirst' : 'makeLast'](eventTypes[name] ?? name, listener);
}

/** Emits an event on SillyTavern's `eventSource`, for other extensions. */
export function emitHostEvent(event: string, ...args: unknown[]): Promise<void> {
  return context<Events>().eventSource.emit(event, ...args);
}
