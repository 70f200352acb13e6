import type { Driver } from './driver';
import { nativeDriver } from './native-driver';
import { wasmDriver } from './wasm-driver';

/** better-sqlite3 where it runs, unless `ROLEFORGE_SQLITE=wasm` asks for the other. Both use the same file. */
export async function loadDriver(): Promise<Driver> {
  return (process.env.ROLEFORGE_SQLITE === 'wasm' ? undefined : nativeDriver()) ?? wasmDriver();
}
