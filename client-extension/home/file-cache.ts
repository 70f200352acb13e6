import { createStore, delMany, get, keys, set } from 'idb-keyval';

/** Copies of files that the server has. Any of them may vanish, and any call may fail. */
export interface FileCache {
  get(key: string): Promise<Uint8Array | undefined>;
  set(key: string, bytes: Uint8Array): Promise<void>;
  keepOnly(keys: readonly string[]): Promise<void>;
}

export function indexedDbCache(account: string): FileCache {
  const store = createStore(`roleforge:files:${account}`, 'files');
  return {
    get: (key) => get(key, store),
    set: (key, bytes) => set(key, bytes, store),
    async keepOnly(kept) {
      const unwanted = (await keys<string>(store)).filter((key) => !kept.includes(key));
      if (unwanted.length > 0) await delMany(unwanted, store);
    },
  };
}
