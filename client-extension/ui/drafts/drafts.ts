import { signal } from '@preact/signals';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { DraftStorage } from './draft-storage';

/** What is typed into forms and not stored yet, by name. Every tab of the account shows the same drafts. */
const drafts = signal<ReadonlyMap<string, unknown>>(new Map());
/** The drafts that the browser would not store, so that only this page holds them. */
const unstored = new Set<string>();
let storage: DraftStorage | undefined;

/** True once the drafts of earlier page loads can be read. */
export const draftsLoaded = signal(false);

/** Loads the account's drafts from the browser, and keeps later ones there. */
export function loadDrafts(account: string, lifetime: AbortSignal): void {
  const opened = new DraftStorage('form', account);
  storage = opened;
  unstored.clear();
  drafts.value = new Map(opened.names().map((name) => [name, opened.read(name)]));
  opened.onChangeElsewhere((name) => show(name, opened.read(name)), lifetime);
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
  if (storage?.write(name, value) !== false || value === undefined) {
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

export function draftNames(prefix: string): string[] {
  return [...drafts.value.keys()].filter((name) => name.startsWith(prefix));
}
