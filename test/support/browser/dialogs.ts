import { expect, type Locator, type Page } from '@playwright/test';
import type { Tavern } from './tavern';

const OPEN_DIALOG = 'dialog.rf-dialog[open]:not([closing])';

export function topDialog(page: Page): Locator {
  return page.locator(OPEN_DIALOG).last();
}

/** Clicks a button of the dialog that is on top. */
export function press(page: Page, name: string | RegExp): Promise<void> {
  return topDialog(page).getByRole('button', { name, exact: true }).first().click();
}

/** Presses a button that opens the file picker, and picks files with these names and contents. */
export async function pick(page: Page, button: string | RegExp, files: Record<string, object | Buffer>): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, button)]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: 'application/octet-stream',
      buffer: Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content)),
    })),
  );
}

async function settledDialog(page: Page): Promise<string> {
  const dialog = topDialog(page);
  await expect(dialog).not.toHaveAttribute('opening');
  return `dialog[data-id="${await dialog.getAttribute('data-id')}"] > .rf-root`;
}

/** Checks a panel, or the dialog on top, on a light phone and a dark desktop: no serious axe violation, nothing too wide. */
export async function expectAccessible(tavern: Tavern, panel?: string): Promise<void> {
  const selector = panel ?? (await settledDialog(tavern.page));
  const overflowing = (root: Element) =>
    [...root.querySelectorAll('.rf-dialog-body, .rf-tab-panel')].some((part) => part.scrollWidth > part.clientWidth);
  for (const [screen, theme] of [
    ['phone', 'light'],
    ['desktop', 'dark'],
  ] as const) {
    await tavern.setScreen(screen);
    await tavern.setTheme(theme);
    expect(await tavern.axe(selector)).toEqual([]);
    expect(await tavern.page.locator(selector).evaluate(overflowing)).toBe(false);
  }
}
