import { routes } from '../../../../shared/contract/routes';
import { errorMessage } from '../../../../shared/errors/error-message';
import { LIMITS } from '../../../../shared/errors/limits';
import { Refusal } from '../../../../shared/errors/refusal';
import { packFileWithText } from '../../../../shared/fragments/file-with-text';
import type { Fragment } from '../../../../shared/fragments/fragment';
import { FRAGMENT_REFUSALS } from '../../../../shared/fragments/refusal-codes';
import { type JobStatus, runJob } from '../../../backend/jobs/run-job';
import { imageReaders } from '../../../host/models/captions';
import type { MediaReader, ReadOptions } from '../../../host/models/media-reader';
import { audioReaders } from '../../../host/models/transcription';
import { t } from '../../../host/translate';
import { unlessAborted } from '../../../host/unless-aborted';
import type { FragmentStore } from '../fragment-store';
import { askForTextSource, type Medium } from './describe-dialog';
import { descriptionName } from './description-draft';
import { isPdf, pdfText } from './pdf-text';

export interface Phase {
  readonly label: string;
  /** From 0 to 1, where that is known. */
  readonly fraction?: number;
}

export interface UploadJob {
  readonly store: FragmentStore;
  readonly file: File;
  readonly signal: AbortSignal;
  onPhase(phase: Phase): void;
}

/** An upload failed after its text was read, which may have cost money. `resend` retries without reading it again. */
export class ResendableError extends Error {
  readonly resend: typeof sealFile;

  constructor(cause: unknown, resend: typeof sealFile) {
    super(errorMessage(cause), { cause });
    this.resend = resend;
  }
}

export const lacksText = (error: unknown) =>
  error instanceof Refusal && (error.code === FRAGMENT_REFUSALS.scanned || error.code === FRAGMENT_REFUSALS.needsText);

const MB = 1024 * 1024;

function mediumOf({ type }: File): Medium {
  if (type.startsWith('image/')) return 'image';
  // Browsers call a recording in a WebM or an Ogg container a video.
  return type.startsWith('audio/') || /^video\/(?:webm|ogg)/.test(type) ? 'audio' : 'document';
}

/** Uploads a file as a fragment, without showing its text. Resolves to `undefined` if the user cancels a dialog. */
export async function sealFile(job: UploadJob): Promise<Fragment | undefined> {
  const { file } = job;
  if (file.size === 0) throw new Error(t`The file is empty.`);
  if (file.size > LIMITS.fileBytes) {
    throw new Error(t`The file has ${Math.ceil(file.size / MB)} MB, and the limit is ${LIMITS.fileBytes / MB} MB.`);
  }
  const medium = mediumOf(file);
  if (medium !== 'document') return sealDescribed(job, medium === 'image' ? imageReaders() : await audioReaders());
  try {
    return await send(job, routes.uploadFragment, file);
  } catch (error) {
    // Some servers cannot run pdf.js.
    if (!(error instanceof Refusal && error.code === FRAGMENT_REFUSALS.needsText && (await isPdf(file)))) throw error;
    return sendWithText(job, await pdfText(file, readOptionsFor(job, t`Reading the pages`)));
  }
}

export function sealWithTypedText(job: UploadJob): Promise<Fragment | undefined> {
  return sealDescribed(job, []);
}

async function sealDescribed(job: UploadJob, readers: readonly MediaReader[]): Promise<Fragment | undefined> {
  const { file } = job;
  const draftName = descriptionName(job.store.scope.worldId, file);
  const textSource = await askForTextSource({ filename: file.name, medium: mediumOf(file), readers, draftName });
  if (textSource === undefined) return undefined;
  return sendWithText(job, typeof textSource === 'string' ? textSource : await readWith(textSource, job));
}

function readOptionsFor({ signal, onPhase }: UploadJob, label: string): ReadOptions {
  onPhase({ label });
  return { signal, onProgress: (fraction) => onPhase({ label, fraction }) };
}

async function readWith(reader: MediaReader, job: UploadJob): Promise<string> {
  const { file, signal } = job;
  const needsText = (message: string) => new Refusal('unreadable', message, { code: FRAGMENT_REFUSALS.needsText });
  // Not every service can be stopped, and the next file should not wait for one that was cancelled.
  const reading = reader.read(file, readOptionsFor(job, t`Waiting for ${reader.name}`));
  const text = await unlessAborted(reading, signal).catch((error) => {
    throw needsText(t`It could not be read by ${reader.name}: ${errorMessage(error)}`);
  });
  if (text.trim() === '') throw needsText(t`No words came back from ${reader.name}.`);
  return text;
}

async function sendWithText(job: UploadJob, text: string): Promise<Fragment> {
  try {
    const body = packFileWithText({ text, original: new Uint8Array(await job.file.arrayBuffer()) });
    return await send(job, routes.uploadFragmentWithText, body);
  } catch (error) {
    throw lacksText(error) ? error : new ResendableError(error, (again) => sendWithText(again, text));
  }
}

type UploadRoute = typeof routes.uploadFragment | typeof routes.uploadFragmentWithText;

/** Uploads the body. If a cancel reaches the core too late, the fragment is deleted again. */
async function send({ store, file, signal, onPhase }: UploadJob, route: UploadRoute, body: Blob | Uint8Array) {
  signal.throwIfAborted();
  const { backend } = store.app;
  const onStatus = ({ stage, fraction }: JobStatus) =>
    onPhase({ label: stage === 'uploading' ? t`Uploading` : t`Sealing`, fraction: fraction ?? undefined });
  onStatus({ stage: 'uploading', fraction: 0 });
  const request = { params: store.scopeRequest.params, query: { filename: file.name }, body };
  const fragment = await runJob(backend, { cancel: signal, uploads: true, onStatus }, (job) =>
    backend.call(route, request, job),
  );
  if (!signal.aborted) return fragment;
  const { trashId } = await backend.call(routes.deleteFragment, { params: { id: fragment.id } });
  await backend.call(routes.removeFromTrash, { params: { id: trashId } });
  throw signal.reason;
}
