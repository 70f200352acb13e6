import type { NativeEntry } from '../../../shared/lore/native-entry';
import { hostModule } from '../context';
import { nativeEntriesOf } from './native-books';
import { worldInfoModules } from './world-info-modules';

interface Pager {
  data(name: 'pagination'): { model?: { pageSize: number } } | undefined;
  pagination(command: 'go', page: number): void;
}

interface Sorting {
  sortWorldInfoEntries(entries: NativeEntry[]): NativeEntry[];
}

declare const $: (selector: string) => Pager;

const ROWS = '#world_popup_entries_list .world_entry';
const TIMEOUT_MS = 5000;
const POLL_MS = 50;

/** Polls until `find` returns something, or times out. SillyTavern's editor emits no event when it has rendered. */
async function pollUntilFound<Found>(find: () => Found | undefined | null | false): Promise<Found | undefined> {
  for (let waited = 0; waited < TIMEOUT_MS; waited += POLL_MS) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const found = find();
    if (found) return found;
  }
  return undefined;
}

/** An entry's index in SillyTavern's editor, under the sort order that the user has chosen there. */
async function indexInEditor(name: string, uid: number): Promise<number> {
  const { sortWorldInfoEntries } = await hostModule<Sorting>('/scripts/world-info.js');
  const entries = (await nativeEntriesOf(name)).map((entry) => ({
    ...entry,
    displayIndex: entry.displayIndex ?? entry.uid,
  }));
  return sortWorldInfoEntries(entries).findIndex((entry) => entry.uid === uid);
}

export function openNativeEditor(name: string): void {
  worldInfoModules().worldInfo.openWorldInfoEditor(name);
}

/** Opens SillyTavern's own editor on an entry, or at least on its book. */
export async function openNativeEntry(name: string, uid: number): Promise<void> {
  const pager = () => $('#world_info_pagination');
  const paging = () => pager().data('pagination')?.model;
  const earlier = paging();
  openNativeEditor(name);
  const rendered = await pollUntilFound(() => paging() !== earlier && document.querySelector(ROWS) && paging());
  const index = await indexInEditor(name, uid);
  if (!rendered || index === -1) return;

  const row = () => document.querySelector(`${ROWS}[uid="${uid}"]`);
  if (index >= rendered.pageSize) pager().pagination('go', Math.floor(index / rendered.pageSize) + 1);
  const found = await pollUntilFound(row);
  found?.querySelector<HTMLElement>('.inline-drawer-toggle')?.click();
  found?.scrollIntoView({ block: 'start' });
}
