import { type Signal, signal } from '@preact/signals';
import { errorMessage } from '../../../../shared/errors/error-message';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { createQueue } from '../../../library/queue';
import type { Archive } from '../archive';
import { showArrival } from './arrival';
import { lacksText, type Phase, type Sealing, sealFile, sealWithTypedText, Unsent } from './seal-file';

export interface Upload {
  readonly archive: Archive;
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
const inTurn = createQueue();

function enqueue(archive: Archive, file: File, seal: typeof sealFile): void {
  const controller = new AbortController();
  const upload: Upload = {
    archive,
    file,
    phase: signal({ doing: t`Waiting` }),
    remove() {
      controller.abort();
      uploads.value = uploads.peek().filter((other) => other !== upload);
    },
  };
  const onPhase = (phase: Phase) => {
    upload.phase.value = phase;
  };
  uploads.value = [...uploads.peek(), upload];
  void inTurn(() => attempt(upload, seal, { archive, file, signal: controller.signal, onPhase }));
}

async function attempt(upload: Upload, seal: typeof sealFile, sealing: Sealing): Promise<void> {
  try {
    sealing.signal.throwIfAborted();
    const fragment = await seal(sealing);
    upload.remove();
    if (fragment) showArrival(fragment);
  } catch (error) {
    if (sealing.signal.aborted) return;
    const retry = error instanceof Unsent ? () => startOver(upload, error.resend) : undefined;
    upload.phase.value = { error: errorMessage(error), lacksText: lacksText(error), retry };
    if (!uploadsOnShow.peek()) notify('error', `${upload.file.name}: ${errorMessage(error)}`);
  }
}

/** Whether the list of uploads can be seen. Where it cannot, a failure is a toast too. */
export const uploadsOnShow = signal(false);

export function addFiles(archive: Archive, files: readonly File[]): void {
  for (const file of files) enqueue(archive, file, sealFile);
}

export function typeTextFor(failed: Upload): void {
  startOver(failed, sealWithTypedText);
}

function startOver(failed: Upload, seal: typeof sealFile): void {
  failed.remove();
  enqueue(failed.archive, failed.file, seal);
}
