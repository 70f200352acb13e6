// `addPageScripts` sends the other functions to the page as text, so they cannot use anything else in this file.
import type { BrowserContext } from '@playwright/test';

export const DEADLINE_FACTOR = 100;

/** An attached debugger makes each of SillyTavern's many log lines far slower than it is for a user. */
function muteConsole(): void {
  for (const level of ['debug', 'log', 'info', 'trace'] as const) console[level] = () => {};
}

/**
 * Sets `testRig.ready` once SillyTavern has started, and hides the page until then, as drawing the splash screen takes
 * a third of a load's CPU time.
 *
 * Listening for APP_READY can wait for ever. SillyTavern copies its list of listeners, awaits each, and only then starts
 * to replay the event to newcomers, so a listener that is added in between is never called.
 */
function watchStartUp(): void {
  const hidden = new CSSStyleSheet();
  hidden.replaceSync('body { display: none !important; }');
  document.adoptedStyleSheets = [hidden];
  const watching = setInterval(() => {
    // In 1.16.0 the global exists before the page has loaded, and `getContext` throws until then.
    if (document.readyState !== 'complete' || !('SillyTavern' in globalThis)) return;
    const { eventSource, eventTypes } = SillyTavern.getContext();
    if (!eventSource.autoFireLastArgs.has(eventTypes.APP_READY)) return;
    clearInterval(watching);
    document.adoptedStyleSheets = [];
    testRig.ready = true;
  }, 25);
}

/** A toast leaves by the clock, so looking for it in the page could come too late, or wrongly find that there was none. */
function recordToasts(): void {
  type Toastr = Record<string, (...args: unknown[]) => ArrayLike<Element> | undefined>;
  let wrapped: Toastr | undefined;
  Object.defineProperty(globalThis, 'toastr', {
    get: () => wrapped,
    set(toastr: Toastr) {
      wrapped = toastr;
      for (const level of ['success', 'info', 'warning', 'error']) {
        const show = toastr[level];
        toastr[level] = (...args) => {
          const toast = show?.(...args);
          if (toast) testRig.toasts.push({ level, text: toast[0]?.querySelector('.toast-message')?.textContent ?? '' });
          return toast;
        };
      }
    },
  });
}

/**
 * RoleForge sends a message without whatever lore misses its deadline, and on a busy machine any lore can. So a timer
 * that it starts during a generation waits until that generation ends, for up to `testRig.deadlineFactor` times its
 * length. Timers under 200 ms are pauses, not deadlines.
 */
function stretchDeadlines(): void {
  const realSetTimeout = globalThis.setTimeout;
  const generating = () => document.body?.dataset.generating;
  Object.assign(globalThis, {
    setTimeout(callback: (...args: unknown[]) => void, ms = 0, ...args: unknown[]) {
      const isDeadline = ms >= 200 && generating() && new Error().stack?.includes('/roleforge/');
      if (!isDeadline) return realSetTimeout(callback, ms, ...args);
      let periods = 0;
      // `clearTimeout` cancels an interval too.
      const timer = setInterval(() => {
        if (generating() && ++periods < testRig.deadlineFactor) return;
        clearInterval(timer);
        callback(...args);
      }, ms);
      return timer;
    },
  });
}

/** With `realDeadlines`, as a benchmark needs, RoleForge's timers are left alone. */
export async function addPageScripts(context: BrowserContext, { realDeadlines = false } = {}): Promise<void> {
  // tsx wraps named functions in `__name`, also those that are sent to the page.
  await context.addInitScript(`
    globalThis.__name = (named) => named;
    globalThis.testRig = { ready: false, toasts: [], deadlineFactor: ${DEADLINE_FACTOR} };
    if (window === top && location.pathname === '/') {
      for (const script of [${[muteConsole, watchStartUp, recordToasts]}]) script();
      if (${!realDeadlines}) (${stretchDeadlines})();
    }`);
}
