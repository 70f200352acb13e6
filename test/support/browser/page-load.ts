import type { Page } from '@playwright/test';

/** Only a page that hangs should reach this. */
export const HANG_LIMIT = { timeout: 120_000 };

export const waitForConnection = (page: Page) =>
  page.waitForFunction(() => SillyTavern.getContext().onlineStatus !== 'no_connection', null, HANG_LIMIT);

/** Resolves once SillyTavern has started in this page, whoever began the load. */
export const waitForStartUp = (page: Page) =>
  page.waitForFunction(() => testRig.ready, null, { ...HANG_LIMIT, polling: 25 });

async function describeState(page: Page): Promise<string[]> {
  const open = (await page.requests()).filter((request) => request.timing().responseEnd < 0 && !request.failure());
  const dialogs = await page
    .waitForFunction(() => [...document.querySelectorAll('dialog[open]')].map((one) => one.textContent), null, {
      timeout: 5000,
    })
    .then(
      async (texts) => (await texts.jsonValue()).join(' | ').replace(/\s+/g, ' '),
      () => 'unknown, as the page does not answer',
    );
  return [`Unfinished requests: ${open.map((request) => request.url()).join(', ')}`, `Open dialogs: ${dialogs}`];
}

/** Loads SillyTavern and waits until it can be used. A failure names the step and what the page was waiting for. */
export async function loadPage(page: Page, url: string, errors: readonly string[]): Promise<void> {
  const errorsBefore = errors.length;
  const steps = {
    'its files': () => page.goto(url, HANG_LIMIT),
    "SillyTavern's start-up": () => waitForStartUp(page),
    'the connection to the model': () => waitForConnection(page),
  };
  for (const [name, step] of Object.entries(steps)) {
    await step().catch(async (cause) => {
      const state = [...(await describeState(page)), `Page errors: ${errors.slice(errorsBefore).join('\n')}`];
      throw new Error([`The page did not load, and was waiting for ${name}.`, ...state].join('\n'), { cause });
    });
  }
}
