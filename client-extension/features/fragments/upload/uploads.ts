import { type Signal, signal } from '@preact/signals';
import pLimit from 'p-limit';
import { errorMessage } from '../../../../shared/errors/error-message';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { discardDraft } from '../../../ui/drafts/drafts';
import type { FragmentStore } from '../fragment-store';
import { announceSealed } from './announce-sealed';
import { descriptionDraft, descriptionName } from './description-draft';
import { lacksText, type Phase, ResendableError, sealFile, sealWithTypedText, type UploadJob } from './seal-file';

export interface Upload {
  readonly store: FragmentStore;
  readonly file: File;
  /** The name of the draft that holds any text typed for the file. */
  readonly draftName: string;
  /** `undefined` while the upload waits for the user to finish its text. */
  readonly phase: Signal<Phase | Failure | undefined>;
  /** Cancels the upload, or dismisses its failure. */
  remove(): void;
}

export interface Failure {
  readonly error: string;
  /** The file is valid but has no text, which the user can type. */
  readonly lacksText: boolean;
  /** Uploads the file again with the text that was already read for it. Absent if none was. */
  readonly retry?: () => void;
}

/** The running and failed uploads. They continue while the panel is closed. */
export const uploads = signal<readonly Upload[]>([]);

/** Uploads run one at a time, so that only one file is in memory and only one dialog is open. */
const uploadQueue = pLimit(1);

function enqueue(store: FragmentStore, file: File, seal: typeof sealFile): void {
  const controller = new AbortController();
  const draftName = descriptionName(store.scope.worldId, file);
  uploads
    .peek()
    .find((other) => other.draftName === draftName && !other.phase.peek())
    ?.remove();
  const upload: Upload = {
    store,
    file,
    draftName,
    phase: signal({ label: t`Waiting` }),
    remove() {
      controller.abort();
      uploads.value = uploads.peek().filter((other) => other !== upload);
    },
  };
  const onPhase = (phase: Phase) => {
    upload.phase.value = phase;
  };
  uploads.value = [...uploads.peek(), upload];
  void uploadQueue(() => attempt(upload, seal, { store, file, signal: controller.signal, onPhase }));
}

async function attempt(upload: Upload, seal: typeof sealFile, job: UploadJob): Promise<void> {
  try {
    job.signal.throwIfAborted();
    const fragment = await seal(job);
    if (!fragment && descriptionDraft(upload.draftName).value) {
      upload.phase.value = undefined;
      return;
    }
    upload.remove();
    discardDraft(upload.draftName);
    if (fragment) announceSealed(fragment);
  } catch (error) {
    if (job.signal.aborted) return;
    const retry = error instanceof ResendableError ? () => startOver(upload, error.resend) : undefined;
    upload.phase.value = { error: errorMessage(error), lacksText: lacksText(error), retry };
    if (!isUploadListVisible.peek()) notify('error', `${upload.file.name}: ${errorMessage(error)}`);
  }
}

/** While the upload list is hidden, a failure is shown as a toast too. */
export const isUploadListVisible = signal(false);

export function addFiles(store: FragmentStore, files: readonly File[]): void {
  for (const file of files) enqueue(store, file, sealFile);
}

export function typeTextFor(failed: Upload): void {
  startOver(failed, sealWithTypedText);
}

function startOver(failed: Upload, seal: typeof sealFile): void {
  failed.remove();
  enqueue(failed.store, failed.file, seal);
}
