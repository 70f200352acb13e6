import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';

export const SCREENS = { desktop: { width: 1400, height: 900 }, phone: { width: 380, height: 760 } } as const;

/** SillyTavern ships dark themes only, so this sets the variables that a user's light theme would. */
const LIGHT_THEME = `:root {
  --SmartThemeBodyColor: rgb(32, 30, 28) !important;
  --SmartThemeEmColor: rgb(88, 84, 80) !important;
  --SmartThemeUnderlineColor: rgb(20, 96, 70) !important;
  --SmartThemeQuoteColor: rgb(150, 70, 0) !important;
  --SmartThemeBlurTintColor: rgb(248, 245, 240) !important;
  --SmartThemeChatTintColor: rgb(248, 245, 240) !important;
  --SmartThemeUserMesBlurTintColor: rgb(238, 234, 226) !important;
  --SmartThemeBotMesBlurTintColor: rgb(238, 234, 226) !important;
  --SmartThemeShadowColor: transparent !important;
  --SmartThemeBorderColor: rgb(170, 164, 154) !important;
}`;

export function setTheme(page: Page, theme: 'light' | 'dark'): Promise<void> {
  return page.evaluate(
    (css) => {
      document.querySelector('#test-theme')?.remove();
      if (css)
        document.head.append(Object.assign(document.createElement('style'), { id: 'test-theme', textContent: css }));
    },
    theme === 'light' ? LIGHT_THEME : '',
  );
}

/** Axe's serious and critical violations within a selector, one line each. */
export async function accessibilityViolations(page: Page, selector: string): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page })
    .options({ preload: false })
    .setLegacyMode()
    .include(selector)
    .analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.html}: ${node.failureSummary}`));
}
