import { signal } from '@preact/signals';
import { sortBy } from 'lodash-es';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { DraftStorage } from './draft-storage';

/** A draft's subject can be deleted on another device, or with its campaign, and then no form ever discards it. */
export const DRAFTS_KEPT = 300;

/** A draft as the browser keeps it. These field names are a stored format. */
interface DatedDraft {
  readonly value: unknown;
  /** As `Date.now()`. */
  readonly typedAt: number;
}

/** What is typed into forms and not stored yet, by name. Every tab of the account shows the same drafts. */
const drafts = signal<ReadonlyMap<string, unknown>>(new Map());
/** The drafts that the browser would not store, so that only this page holds them. */
const unstored = new Set<string>();
let storage: DraftStorage | undefined;

/** True once the drafts of earlier page loads can be read. */
export const draftsLoaded = signal(false);

/** Loads the account's newest drafts from the browser, and keeps later ones there. */
export function loadDrafts(account: string, lifetime: AbortSignal): void {
  const opened = new DraftStorage('form', account);
  storage = opened;
  unstored.clear();
  const read = (name: string) => opened.read(name) as DatedDraft | null | undefined;
  const found = opened.names().map((name) => ({ ...read(name), name }));
  const newestFirst = sortBy(found, ({ typedAt = 0 }) => -typedAt);
  for (const { name } of newestFirst.splice(DRAFTS_KEPT)) opened.write(name, undefined);
  drafts.value = new Map(newestFirst.map(({ name, value }) => [name, value]));
  opened.onChangeElsewhere((name) => show(name, read(name)?.value), lifetime);
  window.addEventListener('beforeunload', (event) => unstored.size > 0 && event.preventDefault(), { signal: lifetime });
  draftsLoaded.value = true;
}

function show(name: string, value: unknown): void {
  const next = new Map(drafts.peek());
  if (value === undefined) next.delete(name);
  else next.set(name, value);
  drafts.value = next;
}

function write(name: string, value: unknown): void {
  show(name, value);
  const dated: DatedDraft | undefined = value === undefined ? undefined : { value, typedAt: Date.now() };
  if (storage?.write(name, dated) !== false || value === undefined) {
    unstored.delete(name);
    return;
  }
  if (unstored.size === 0) {
    notify('warning', t`This browser will not keep what you are typing. Save it before you leave the page.`);
  }
  unstored.add(name);
}

/** A draft's value, as JSON can hold it. Reading it subscribes, as with a signal. Assign `undefined` to discard it. */
export interface NamedDraft<Value> {
  value: Value | undefined;
}

/** The draft of this name, which says what is being edited, as in `scene:12`. For a whole form, use `useFormDraft`. */
export function draftNamed<Value>(name: string): NamedDraft<Value> {
  return {
    get value() {
      return drafts.value.get(name) as Value | undefined;
    },
    set value(value) {
      write(name, value);
    },
  };
}

export function discardDraft(name: string): void {
  write(name, undefined);
}

export function draftNames(prefix: string): string[] {
  return [...drafts.value.keys()].filter((name) => name.startsWith(prefix));
}
