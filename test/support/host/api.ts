/** A JSON body, or the bytes of a file. */
type Payload = object | Uint8Array;

/** One account's session. Routes are the core's, such as `/lorebooks`, except in `host`. */
export interface Api {
  /** The raw response, whatever its status. */
  fetch(method: string, route: string, payload?: Payload, contentType?: string): Promise<Response>;
  /** These five give the parsed answer, and throw on a refusal. */
  get<Answer = unknown>(route: string): Promise<Answer>;
  post<Answer = unknown>(route: string, payload?: Payload): Promise<Answer>;
  put<Answer = unknown>(route: string, payload: Payload): Promise<Answer>;
  patch<Answer = unknown>(route: string, payload: Payload): Promise<Answer>;
  delete<Answer = unknown>(route: string): Promise<Answer>;
  /** Posts to one of SillyTavern's own endpoints, such as `/api/worldinfo/get`. */
  host<Answer = unknown>(route: string, payload?: object): Promise<Answer>;
}

const PLUGIN = '/api/plugins/roleforge';

async function answerOf<Answer>(route: string, response: Response): Promise<Answer> {
  const text = await response.text();
  if (!response.ok) throw new Error(`${route} answered ${response.status}: ${text}`);
  return text && response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : (text as Answer);
}

/** The calls of an `Api` that reach the core, through `send`. */
export function coreCalls(send: Api['fetch']): Omit<Api, 'host'> {
  const call =
    (method: string) =>
    async <Answer>(route: string, payload?: Payload) =>
      answerOf<Answer>(route, await send(method, route, payload));
  return {
    fetch: send,
    get: call('GET'),
    post: call('POST'),
    put: call('PUT'),
    patch: call('PATCH'),
    delete: call('DELETE'),
  };
}

/** Opens an HTTP session, which reaches the plugin. Name an account only where SillyTavern runs with several. `session` holds its headers. */
export async function openApi(url: string, account?: string): Promise<Api & { session: object }> {
  const session = { cookie: '', 'x-csrf-token': '' };
  const send = async (method: string, route: string, payload?: Payload, contentType?: string) => {
    const isFile = payload instanceof Uint8Array;
    const type = payload && {
      'content-type': contentType ?? (isFile ? 'application/octet-stream' : 'application/json'),
    };
    const body = isFile ? new Uint8Array(payload) : JSON.stringify(payload);
    const response = await fetch(url + route, { method, body, headers: { ...session, ...type } });
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    if (cookies.length > 0) session.cookie = cookies.join('; ');
    return response;
  };
  const host = async <Answer>(route: string, payload = {}) =>
    answerOf<Answer>(route, await send('POST', route, payload));

  session['x-csrf-token'] = (await answerOf<{ token: string }>('/csrf-token', await send('GET', '/csrf-token'))).token;
  if (account) await host('/api/users/login', { handle: account });
  return { ...coreCalls((method, route, ...body) => send(method, PLUGIN + route, ...body)), host, session };
}
