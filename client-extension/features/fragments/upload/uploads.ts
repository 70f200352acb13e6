import { type Signal, signal } from '@preact/signals';
import { partition } from 'lodash-es';
import pLimit from 'p-limit';
import { errorMessage } from '../../../../shared/errors/error-message';
import type { Fragment } from '../../../../shared/fragments/fragment';
import { readingWarnings } from '../../../../shared/fragments/reading';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { discardDraft } from '../../../ui/drafts/drafts';
import { importPackFiles, isPackFile } from '../../../ui/packs/pack-files';
import type { FragmentStore } from '../fragment-store';
import { fragmentToScrollTo } from '../panel/panel-state';
import { announceSealed } from './announce-sealed';
import { descriptionDraft, descriptionName } from './description-draft';
import { confirmIfAddedBefore } from './same-file';
import { sealFile } from './seal-file';
import { type Phase, RetryableError, refusalCodeOf, type UploadJob, type UploadStep } from './upload-job';

export interface Upload {
  readonly store: FragmentStore;
  readonly file: File;
  /** The name of the draft that holds any text typed for the file. */
  readonly draftName: string;
  readonly captions: UploadJob['captions'];
  /** Set once the file is sealed. The upload then stays listed while there is something to say about its reading. */
  readonly fragmentId: number | undefined;
  /** `undefined` while the upload waits for the user. */
  readonly phase: Signal<Phase | Failure | undefined>;
  /** Cancels the upload, or dismisses its failure. */
  remove(): void;
}

export interface Failure {
  readonly error: string;
  /** The code of the refusal, if it was one. */
  readonly code: string | undefined;
  /** Goes on from the step that failed. Absent where that cannot help. */
  readonly retry?: () => void;
}

/** The running and failed uploads. They continue while the panel is closed. */
export const uploads = signal<readonly Upload[]>([]);

/** Uploads run one at a time, so that only one file is in memory and only one dialog is open. */
const uploadQueue = pLimit(1);

type UploadSource = Pick<Upload, 'store' | 'file' | 'captions' | 'fragmentId'>;

function enqueue({ store, file, captions, fragmentId }: UploadSource, seal: UploadStep): void {
  const controller = new AbortController();
  const draftName = descriptionName(store.scope.worldId, file);
  uploads
    .peek()
    .find((other) => other.draftName === draftName && !other.phase.peek() && other.fragmentId === undefined)
    ?.remove();
  const upload: Upload = {
    store,
    file,
    captions,
    fragmentId,
    draftName,
    phase: signal({ label: t`Waiting` }),
    remove() {
      controller.abort();
      uploads.value = uploads.peek().filter((other) => other.phase !== upload.phase);
    },
  };
  const onPhase = (phase: Phase) => {
    upload.phase.value = phase;
  };
  uploads.value = [...uploads.peek(), upload];
  void uploadQueue(() => attempt(upload, seal, { store, file, captions, signal: controller.signal, onPhase }));
}

function finish(upload: Upload, fragment: Fragment): void {
  if (upload.fragmentId === undefined) announceSealed(fragment);
  else notify('success', t`${fragment.title} has its new text.`);
  if (readingWarnings(fragment.original ?? {}).length === 0) {
    upload.remove();
    // The other uploads are listed above the cards, and what they have to say must stay in view.
    if (uploads.peek().length === 0) fragmentToScrollTo.value = fragment.id;
    return;
  }
  upload.phase.value = undefined;
  uploads.value = uploads.peek().map((other) => (other === upload ? { ...upload, fragmentId: fragment.id } : other));
}

async function attempt(upload: Upload, seal: UploadStep, job: UploadJob): Promise<void> {
  try {
    job.signal.throwIfAborted();
    const fragment = await seal(job);
    if (!fragment && (descriptionDraft(upload.draftName).value || upload.fragmentId !== undefined)) {
      upload.phase.value = undefined;
      return;
    }
    discardDraft(upload.draftName);
    if (fragment) finish(upload, fragment);
    else upload.remove();
  } catch (error) {
    if (job.signal.aborted) return;
    const retry = error instanceof RetryableError ? () => startOver(upload, error.retry) : undefined;
    upload.phase.value = { error: errorMessage(error), code: refusalCodeOf(error), retry };
    if (!isUploadListVisible.peek()) notify('error', `${upload.file.name}: ${errorMessage(error)}`);
  }
}

/** Asks about a duplicate first, since describing a file may cost money. */
const sealIfWanted: UploadStep = async (job) =>
  (await confirmIfAddedBefore(job.store, job.file)) ? sealFile(job) : undefined;

/** While the upload list is hidden, a failure is shown as a toast too. */
export const isUploadListVisible = signal(false);

export function addFiles(store: FragmentStore, files: readonly File[]): void {
  const [packs, others] = partition(files, isPackFile);
  importPackFiles(store.app, packs);
  for (const file of others) enqueue({ store, file, captions: new Map(), fragmentId: undefined }, sealIfWanted);
}

/** Goes on with a fragment that is sealed already, from its file, which the user has picked again. */
export function resumeUpload(store: FragmentStore, { id }: Fragment, file: File, seal: UploadStep): void {
  for (const upload of uploads.peek()) if (upload.fragmentId === id && !upload.phase.peek()) upload.remove();
  enqueue({ store, file, captions: new Map(), fragmentId: id }, seal);
}

export function startOver(upload: Upload, seal: UploadStep): void {
  upload.remove();
  enqueue(upload, seal);
}
