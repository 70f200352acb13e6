const SELECTOR = {
  wand: '#extensionsMenuButton',
  wandMenu: '#extensionsMenu',
  extensionSettings: '#extensions_settings2',
} as const;

export interface WandItem {
  readonly label: string;
  /** A Font Awesome class. */
  readonly icon: string;
  onClick(): void;
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const created = Object.assign(document.createElement(tag), { className });
  created.append(...children);
  return created;
}

function attach(parent: string, child: HTMLElement, signal: AbortSignal): void {
  document.querySelector(parent)?.append(child);
  signal.addEventListener('abort', () => child.remove(), { once: true });
}

/** Adds an item to the wand menu beside the message box. */
export function addWandItem({ label, icon, onClick }: WandItem, signal: AbortSignal): void {
  const iconElement = element('div', `fa-solid fa-fw ${icon} extensionsMenuExtensionButton`);
  const item = element('div', 'list-group-item flex-container flexGap5 rf-wand-item', iconElement, label);
  item.addEventListener('click', () => {
    // What the item opens gives the focus back when it closes, and by then the menu is hidden.
    document.querySelector<HTMLElement>(SELECTOR.wand)?.focus();
    onClick();
  });
  attach(SELECTOR.wandMenu, item, signal);
}

/** Adds a collapsed drawer to the Extensions panel, and returns the element to fill. */
export function addSettingsDrawer(title: string, signal: AbortSignal): HTMLElement {
  const chevron = element('div', 'inline-drawer-icon fa-solid fa-circle-chevron-down down');
  chevron.setAttribute('aria-label', title);
  const header = element('div', 'inline-drawer-toggle inline-drawer-header', element('b', '', title), chevron);
  const content = element('div', 'inline-drawer-content');
  attach(SELECTOR.extensionSettings, element('div', 'inline-drawer', header, content), signal);
  return content;
}
