import { spawn } from 'node:child_process';
import { createGunzip } from 'node:zlib';
import { type Listening, listen } from './loopback';

/** Serves one repository, read-only, under any path. SillyTavern's shallow clones need git's smart protocol. */
export function serveRepository(repository: string): Promise<Listening> {
  return listen((request, response) => {
    const advertising = request.method === 'GET';
    const flags = advertising ? ['--advertise-refs'] : [];
    const git = spawn('git', ['upload-pack', '--stateless-rpc', ...flags, repository]);
    response.setHeader('content-type', `application/x-git-upload-pack-${advertising ? 'advertisement' : 'result'}`);
    if (advertising) response.write('001e# service=git-upload-pack\n0000');
    else (request.headers['content-encoding'] === 'gzip' ? request.pipe(createGunzip()) : request).pipe(git.stdin);
    git.stdout.pipe(response);
  });
}
