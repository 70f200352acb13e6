// How a job is cancelled in the page. A busy worker reads no messages, and a page that is served over plain HTTP has no
// SharedArrayBuffer. But a worker can fetch a blob: URL synchronously, so the job's id is one, and cancelling revokes it.

/** The page's `Transport.newJob`. Closing the tab revokes the URL too, and so cancels the job. */
export function newBlobUrlJob() {
  const id = URL.createObjectURL(new Blob());
  const revoke = () => URL.revokeObjectURL(id);
  return { id, cancel: revoke, dispose: revoke };
}

/** The `isCancelled` port of a core in a Web Worker. */
export function isJobCancelled(jobId: string): boolean {
  if (!jobId.startsWith('blob:')) return false;
  const probe = new XMLHttpRequest();
  try {
    probe.open('GET', jobId, false);
    probe.send();
    return probe.status !== 200;
  } catch {
    return true;
  }
}
