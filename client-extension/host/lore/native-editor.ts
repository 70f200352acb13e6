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
const PATIENCE_MS = 5000;
const POLL_MS = 50;

/** The editor says nothing when it has drawn a book or a page. */
async function appearance<Found>(look: () => Found | undefined | null | false): Promise<Found | undefined> {
  for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    const found = look();
    if (found) return found;
  }
  return undefined;
}

/** Where the editor lists an entry, in the order that the user has chosen there. */
async function placeInEditor(name: string, uid: number): Promise<number> {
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
  const drawn = await appearance(() => paging() !== earlier && document.querySelector(ROWS) && paging());
  const place = await placeInEditor(name, uid);
  if (!drawn || place === -1) return;

  const row = () => document.querySelector(`${ROWS}[uid="${uid}"]`);
  if (place >= drawn.pageSize) pager().pagination('go', Math.floor(place / drawn.pageSize) + 1);
  const found = await appearance(row);
  found?.querySelector<HTMLElement>('.inline-drawer-toggle')?.click();
  found?.scrollIntoView({ block: 'start' });
}
