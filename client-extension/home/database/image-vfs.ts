// An SQLite virtual file system whose files are images. A write replaces a block, so finding what a transaction changed,
// or dropping it, costs nothing.
import type { Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import { memoize } from 'lodash-es';
import type { Connection } from '../../../shared/core/db/connection';
import { wasmConnection } from '../../../shared/core/db/wasm-connection';
import { BLOCK_BYTES, bytesOf, EMPTY_BLOCK, type Image } from './image';

const VFS_NAME = 'roleforge';

/** Calls `visit` for each block that a range of the file touches, with the part of `bytes` that lies in it. */
function forEachBlock(bytes: Uint8Array, offset: number, visit: (index: number, at: number, part: Uint8Array) => void) {
  for (let done = 0; done < bytes.length; ) {
    const at = (offset + done) % BLOCK_BYTES;
    const part = bytes.subarray(done, done + BLOCK_BYTES - at);
    visit(Math.floor((offset + done) / BLOCK_BYTES), at, part);
    done += part.length;
  }
}

function ioMethods({ capi, wasm }: Sqlite3Static, openFiles: Map<number, Uint8Array[]>) {
  const blocksOf = (file: number) => openFiles.get(file) as Uint8Array[];
  const memoryAt = (pointer: number, length: number) => wasm.heap8u().subarray(pointer >>> 0, (pointer >>> 0) + length);
  // Each method is a function of its own: two that shared one would also share its WebAssembly signature.
  return {
    xRead(file: number, buffer: number, length: number, offset: number) {
      const blocks = blocksOf(file);
      forEachBlock(memoryAt(buffer, length), Number(offset), (index, at, part) => {
        part.set((blocks[index] ?? EMPTY_BLOCK).subarray(at, at + part.length));
      });
      return Number(offset) + length > bytesOf(blocks) ? capi.SQLITE_IOERR_SHORT_READ : capi.SQLITE_OK;
    },
    xWrite(file: number, buffer: number, length: number, offset: number) {
      const blocks = blocksOf(file);
      forEachBlock(memoryAt(buffer, length), Number(offset), (index, at, part) => {
        while (blocks.length <= index) blocks.push(EMPTY_BLOCK);
        const block = (blocks[index] as Uint8Array).slice();
        block.set(part, at);
        blocks[index] = block;
      });
      return capi.SQLITE_OK;
    },
    xTruncate(file: number, size: number) {
      blocksOf(file).splice(Math.ceil(Number(size) / BLOCK_BYTES));
      return capi.SQLITE_OK;
    },
    xFileSize(file: number, size: number) {
      wasm.poke(size, bytesOf(blocksOf(file)), 'i64');
      return capi.SQLITE_OK;
    },
    xCheckReservedLock(_file: number, isLocked: number) {
      wasm.poke32(isLocked, 0);
      return capi.SQLITE_OK;
    },
    xClose(file: number) {
      openFiles.delete(file);
      return capi.SQLITE_OK;
    },
    xSync: () => capi.SQLITE_OK,
    xLock: () => capi.SQLITE_OK,
    xUnlock: () => capi.SQLITE_OK,
    xFileControl: () => capi.SQLITE_NOTFOUND,
    xSectorSize: () => BLOCK_BYTES as never,
    xDeviceCharacteristics: () => 0 as const,
  };
}

/** Registers the file system, and returns a function that opens a database on a list of blocks. */
const install = memoize((sqlite: Sqlite3Static) => {
  const { capi, wasm, oo1 } = sqlite;
  const openFiles = new Map<number, Uint8Array[]>();
  let opening: Uint8Array[] = [];

  const io = Object.assign(new capi.sqlite3_io_methods(), { $iVersion: 1 });
  const standard = new capi.sqlite3_vfs(capi.sqlite3_vfs_find(null as never));
  const vfs = new capi.sqlite3_vfs();
  const inherited = ['$xRandomness', '$xSleep', '$xCurrentTimeInt64', '$xFullPathname', '$mxPathname', '$szOsFile'];
  for (const member of inherited) Reflect.set(vfs, member, Reflect.get(standard, member));
  vfs.$iVersion = 2;
  const methods = {
    xOpen(_vfs: number, _name: number, file: number, flags: number, flagsOut: number) {
      openFiles.set(file, flags & capi.SQLITE_OPEN_MAIN_DB ? opening : []);
      // The methods are the first member of an `sqlite3_file`.
      wasm.pokePtr(file, io.pointer);
      if (flagsOut) wasm.poke32(flagsOut, flags);
      return capi.SQLITE_OK;
    },
    xAccess(_vfs: number, _name: number, _flags: number, exists: number) {
      wasm.poke32(exists, 0);
      return capi.SQLITE_OK;
    },
    xDelete: () => capi.SQLITE_OK,
  };
  sqlite.vfs.installVfs({
    io: { struct: io, methods: ioMethods(sqlite, openFiles) },
    vfs: { struct: vfs, methods, name: VFS_NAME },
  });

  return (blocks: Uint8Array[]) => {
    opening = blocks;
    try {
      return new oo1.DB({ filename: '/library', flags: 'c', vfs: VFS_NAME });
    } finally {
      opening = [];
    }
  };
});

/** Opens a copy of the image. Outside a transaction, `image` gives the database as it is then. */
export function connectToImage(sqlite: Sqlite3Static, start: Image): { connection: Connection; image(): Image } {
  const blocks = [...start];
  return { connection: wasmConnection(sqlite, install(sqlite)(blocks)), image: () => [...blocks] };
}
