import type { Page } from '@playwright/test';
import { type Api, coreCalls } from '../host/api';

/** An `Api` whose routes go through the tab's `RoleForge.request`, which is the only way to a core in the page. */
export function pageApi(page: Page, { host }: Api): Api {
  const send: Api['fetch'] = async (method, route, payload) => {
    const isFile = payload instanceof Uint8Array;
    // Playwright passes one long text far faster than an object or an array.
    const text = isFile ? Buffer.from(payload).toString('base64') : JSON.stringify(payload);
    const { base64, ...init } = await page.evaluate(
      async (call) => {
        const asFile = async () => (await fetch(`data:;base64,${call.text}`)).blob();
        const body = call.isFile ? await asFile() : call.text && JSON.parse(call.text);
        const response = await RoleForge.request(call.method, call.route, body);
        const reader = new FileReader();
        reader.readAsDataURL(await response.blob());
        await new Promise((resolve) => reader.addEventListener('load', resolve));
        const headers: Record<string, string> = Object.fromEntries(response.headers);
        return { status: response.status, headers, base64: String(reader.result).split(',').at(-1) ?? '' };
      },
      { method, route, isFile, text },
    );
    return new Response(Buffer.from(base64, 'base64'), init);
  };
  return { ...coreCalls(send), host };
}
