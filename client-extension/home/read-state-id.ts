import { noop } from 'lodash-es';
import { fileEndpoints } from '../host/files';
import { isProtectingFiles, protectFromCleanUp } from '../host/files-clean-up';
import { requestHeaders } from '../host/requests';
import { ManifestStore } from './server-files/manifest-store';

/** The id of the state that the page's library is in on the server, which each write changes. Loads no SQLite. */
export async function readStateId(): Promise<string> {
  const files = { ...fileEndpoints(requestHeaders), protect: protectFromCleanUp, isProtecting: isProtectingFiles };
  const manifests = new ManifestStore(files, noop);
  await manifests.refresh();
  return manifests.contents.id;
}
