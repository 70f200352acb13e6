import type { Download } from '../../../shared/formats/download';

export interface FilePickerOptions {
  /** As on a file input. Leave it out where files are known by content: phones grey out extensions they do not know. */
  readonly accept?: string;
  readonly multiple?: boolean;
}

/** Opens the browser's file picker, which only a click may do. Resolves to no files if the user cancels. */
export function pickFiles({ accept = '', multiple = false }: FilePickerOptions = {}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple, hidden: true });
  // Safari may discard an input that is not on the page before it answers.
  document.body.append(input);
  return new Promise((resolve) => {
    const answer = () => {
      input.remove();
      resolve([...(input.files ?? [])]);
    };
    input.addEventListener('change', answer);
    input.addEventListener('cancel', answer);
    input.click();
  });
}

/** The browser reads the address some time after the click. */
const REVOKE_AFTER_MS = 60_000;

export function saveDownload({ filename, contentType, bytes }: Download): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type: contentType }));
  Object.assign(document.createElement('a'), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
