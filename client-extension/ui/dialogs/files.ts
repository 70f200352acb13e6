import type { Download } from '../../../shared/formats/download';

export interface FilePickerOptions {
  /** The file input's `accept`. Omit it where the type is detected from content: phones grey out unknown extensions. */
  readonly accept?: string;
  readonly multiple?: boolean;
}

/** Opens the browser's file picker, which only a click may do. Resolves to no files if the user cancels. */
export function pickFiles({ accept = '', multiple = false }: FilePickerOptions = {}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple, hidden: true });
  // Safari may discard an input that is not on the page before it answers.
  document.body.append(input);
  return new Promise((resolve) => {
    const finish = () => {
      input.remove();
      resolve([...(input.files ?? [])]);
    };
    input.addEventListener('change', finish);
    input.addEventListener('cancel', finish);
    input.click();
  });
}

/** The browser reads the object URL some time after the click, so it cannot be revoked at once. */
const REVOKE_AFTER_MS = 60_000;

export function saveFile(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

export function saveDownload({ filename, contentType, bytes }: Download): void {
  saveFile(new File([bytes as Uint8Array<ArrayBuffer>], filename, { type: contentType }));
}
