import { type Signal, signal } from '@preact/signals';
import pLimit from 'p-limit';
import { errorMessage } from '../../../../shared/errors/error-message';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import type { FragmentStore } from '../fragment-store';
import { announceSealed } from './announce-sealed';
import { lacksText, type Phase, ResendableError, sealFile, sealWithTypedText, type UploadJob } from './seal-file';

export interface Upload {
  readonly store: FragmentStore;
  readonly file: File;
  readonly phase: Signal<Phase | Failure>;
  /** Cancels it, or dismisses its failure. */
  remove(): void;
}

export interface Failure {
  readonly error: string;
  /** The file is sound, and lacks only words: the user can supply them. */
  readonly lacksText: boolean;
  /** Uploads it again with the text that was read for it. Absent unless there is one. */
  readonly retry?: () => void;
}

/** Those under way or failed. They go on while the panel is closed. */
export const uploads = signal<readonly Upload[]>([]);

/** One at a time, so that only one file is in memory and only one question is on the screen. */
const inTurn = pLimit(1);

function enqueue(store: FragmentStore, file: File, seal: typeof sealFile): void {
  const controller = new AbortController();
  const upload: Upload = {
    store,
    file,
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
  void inTurn(() => attempt(upload, seal, { store, file, signal: controller.signal, onPhase }));
}

async function attempt(upload: Upload, seal: typeof sealFile, sealing: UploadJob): Promise<void> {
  try {
    sealing.signal.throwIfAborted();
    const fragment = await seal(sealing);
    upload.remove();
    if (fragment) announceSealed(fragment);
  } catch (error) {
    if (sealing.signal.aborted) return;
    const retry = error instanceof ResendableError ? () => startOver(upload, error.resend) : undefined;
    upload.phase.value = { error: errorMessage(error), lacksText: lacksText(error), retry };
    if (!isUploadListVisible.peek()) notify('error', `${upload.file.name}: ${errorMessage(error)}`);
  }
}

/** Whether the list of uploads can be seen. Where it cannot, a failure is a toast too. */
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
