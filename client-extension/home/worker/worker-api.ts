// What passes between a page and the core's Web Worker. Requests and responses also pass between tabs, so they hold no
// streams, and anything large is a Blob, which is not copied on its way.

import type { RawRequest } from '../../../shared/contract/route';
import type { CorePorts } from '../../../shared/core/ports/ports';
import type { PdfReader } from '../../../shared/fragments/extract/pdf';
import type { isProtectingFiles } from '../../host/files-clean-up';
import type { SaveState } from '../library/retries';

export interface WorkerResponse {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Blob;
}

/** The arguments of `protectFromCleanUp`. Every tab needs them, since any tab may save its settings over the others'. */
interface FilesNotice {
  readonly kind: 'files';
  readonly needed: readonly string[];
  readonly upcoming: readonly string[];
  readonly save: boolean;
}

/** What the core tells every tab. After `opened`, any cached answer may be out of date. */
export type CoreNotice =
  | { readonly kind: 'event'; readonly name: string; readonly payload: unknown }
  | { readonly kind: 'opened' }
  | FilesNotice
  | { readonly kind: 'save-state'; readonly state: SaveState };

/** What the worker needs from its page. */
export interface PageApi {
  notify(notice: CoreNotice): void;
  requestHeaders(): Record<string, string>;
  readonly isProtectingFiles: typeof isProtectingFiles;
  readonly readPdf: PdfReader;
  readonly readWorldInfo: CorePorts['readWorldInfo'];
}

export interface WorkerApi {
  /** Call it first, and wait for it. Resolves to a blob: URL, which the browser revokes when the worker ends. */
  start(account: string, page: PageApi): Promise<string>;
  handle(id: string, request: RawRequest): Promise<WorkerResponse>;
  abort(id: string): void;
  catchUp(): Promise<void>;
}
