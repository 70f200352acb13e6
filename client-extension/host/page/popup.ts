import { context } from '../context';

interface HostPopup {
  readonly dlg: HTMLDialogElement;
  onClosing: () => boolean;
  show(): Promise<unknown>;
  completeCancelled(): Promise<unknown>;
}

interface Popups {
  readonly Popup: new (content: HTMLElement, type: number) => HostPopup;
  readonly POPUP_TYPE: { readonly DISPLAY: number };
}

export interface Popup {
  close(): void;
  /** Resolves as it begins to fade out. */
  readonly closing: Promise<void>;
  /** Resolves once it has left the page, however it was closed. */
  readonly closed: Promise<void>;
}

/** Shows content in one of SillyTavern's popups, which keeps toasts on top and the chat's hotkeys off. */
export function showPopup(content: HTMLElement, frame: { label: string; classes: readonly string[] }): Popup {
  const { Popup, POPUP_TYPE } = context<Popups>();
  const popup = new Popup(content, POPUP_TYPE.DISPLAY);
  let open = true;
  const closing = new Promise<void>((resolve) => {
    popup.onClosing = () => {
      open = false;
      resolve();
      return true;
    };
  });
  popup.dlg.classList.add(...frame.classes);
  popup.dlg.setAttribute('aria-label', frame.label);
  // The content brings its own controls, so the host's wrappers make way for it.
  popup.dlg.replaceChildren(content);
  // On the page, Escape would also stop a reply that is being written.
  popup.dlg.addEventListener('keydown', (event) => event.key === 'Escape' && event.stopPropagation());
  // On the page, a dropped file would be imported as a character.
  for (const type of ['dragover', 'drop']) popup.dlg.addEventListener(type, ignoreFiles);
  const close = () => void (open && popup.completeCancelled());
  // A browser may close a dialog without asking, as on a phone's back gesture, and the host would not notice.
  popup.dlg.addEventListener('close', close);
  return {
    close,
    closing,
    closed: popup.show().then(() => undefined),
  };
}

function ignoreFiles(event: Event): void {
  if (!(event as DragEvent).dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  event.stopPropagation();
}
