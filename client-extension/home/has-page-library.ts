import { fileEndpoints } from '../host/files';
import { isProtectingFiles } from '../host/files-clean-up';
import { requestHeaders } from '../host/requests';
import { INDEX_FILE, markerFile, termsToProbe } from './server-files/file-names';

/** Whether this account keeps a library in its files, or did until they were lost. Rejects if the server cannot say. */
export async function hasPageLibrary(): Promise<boolean> {
  if (isProtectingFiles()) return true;
  const found = await fileEndpoints(requestHeaders).existing([INDEX_FILE, ...termsToProbe(0).map(markerFile)]);
  return found.length > 0;
}
