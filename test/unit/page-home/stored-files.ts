import { namesInUse } from '../../../client-extension/home/server-files/leftovers';
import { readServerState } from '../../../client-extension/home/server-files/terms';
import { fileEndpoints } from '../../../client-extension/host/files';

export const manifestOn = async (server) => (await readServerState(fileEndpoints(() => ({}), server.send))).manifest;

export const manifestNameOf = ({ files }) => [...files.keys()].find((name) => name.includes('manifest'));

/** The files that the library does not need. */
export async function strayFiles(server) {
  const inUse = namesInUse(await manifestOn(server));
  return [...server.files.keys()].filter((name) => !inUse.includes(name));
}
