import { fileUrl } from '../../../client-extension/host/files';

export type Send = (path: string, init: RequestInit) => Promise<Response>;

const status = (code: number) => new Response(null, { status: code });

/** SillyTavern's endpoints for `user/files/`, in memory. `real-server.test.ts` compares it with the real server. */
export class FakeFileServer {
  readonly files = new Map<string, Uint8Array>();
  /** The bytes of every request's body, and of every file that was served. */
  readonly traffic = { uploaded: 0, downloaded: 0 };

  readonly send: Send = async (path, init) => this.respond(path, init);

  /** Synchronous, as the real handlers are: nothing else happens while one runs. */
  respond(path: string, { method, body }: RequestInit): Response {
    const nameAt = (url: string) => url.slice(fileUrl('').length);
    if (method !== 'POST') {
      const file = this.files.get(nameAt(path));
      this.traffic.downloaded += file?.length ?? 0;
      return file ? new Response(file.slice()) : status(404);
    }
    this.traffic.uploaded += (body as string).length;
    const request = JSON.parse(body as string);
    if (path === '/api/files/delete') return status(this.files.delete(nameAt(request.path)) ? 200 : 404);
    if (path === '/api/files/verify') {
      return Response.json(Object.fromEntries(request.urls.map((url: string) => [url, this.files.has(nameAt(url))])));
    }
    if (!request.data || !/^[\w-][\w.-]*$/.test(request.name)) return status(400);
    this.files.set(request.name, new Uint8Array(Buffer.from(request.data, 'base64')));
    return Response.json({ path: fileUrl(request.name) });
  }
}
