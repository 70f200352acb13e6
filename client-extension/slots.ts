import { type ReadonlySignal, signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import type { BookSummary } from '../shared/lore/book';
import type { Entry } from '../shared/lore/entry';
import type { Message } from '../shared/lore/message';
import type { LoreRecord, RecordedAddition } from '../shared/record/record';

/** A list that one feature shows and others add to, so that features need not import each other. */
export class Slot<Item> {
  readonly #items = signal<readonly Item[]>([]);

  get items(): ReadonlySignal<readonly Item[]> {
    return this.#items;
  }

  add(item: Item, until: AbortSignal): void {
    this.#items.value = [...this.#items.peek(), item];
    until.addEventListener('abort', () => {
      this.#items.value = this.#items.peek().filter((other) => other !== item);
    });
  }
}

/** A component that is fetched when it is first shown. */
export interface LazyComponent<Props = object> {
  load(): Promise<ComponentType<Props>>;
}

/** A tab of the main window. */
export interface Tab extends LazyComponent {
  readonly id: string;
  readonly label: string;
  /** A Font Awesome class. */
  readonly icon: string;
  /** Lower comes first. */
  readonly order: number;
  /** Left out while the library has no home that answers. */
  readonly needsLibrary: boolean;
}

/** A tab of the panel beside the chat. */
export interface SideTab extends Pick<Tab, 'id' | 'label' | 'icon' | 'order' | 'load'> {
  /** On a phone the panel covers the whole screen, unless this tab is to be read while the user types a message. */
  readonly leavesMessageBox?: boolean;
}

export interface BookProps {
  readonly book: BookSummary;
}

export interface EntryProps extends BookProps {
  /** In the entry form, this includes the unsaved edits. */
  readonly entry: Entry;
}

export interface AdditionProps {
  readonly addition: RecordedAddition;
  /** The chat up to and including the reply. In a preview it ends with the typed message. */
  readonly messages: readonly Message[];
  /** True while the user hides text to avoid spoilers. */
  readonly hidesText: boolean;
  /** Closes the dialog that the row is in. Call it before showing something elsewhere. */
  beforeOpening(): void;
}

/** What the lore dialog shows under the label of one kind of prompt addition: why it came, and a way to open it. */
export interface AdditionView extends LazyComponent<AdditionProps> {
  readonly kind: string;
  /** The kind as its badge names it. */
  readonly name: string;
}

/** The one button of an offer. */
export interface OfferChoice {
  readonly turnOn: string;
  readonly turnOff: string;
  /** The badge while it is on, if that is not "On". */
  readonly onState?: string;
  /** Replaces the offer's `result` while it is on, where that has stopped being true. */
  readonly onResult?: string;
  /** Reads a signal, so that the view follows it. */
  isOn(): boolean;
  set(on: boolean): void | Promise<void>;
}

/** What a feature would do for the open chat and its books. */
export interface Offer {
  /** From 0, where it would not help, to 1. It only ranks the offers, and is never shown. */
  readonly worth: number;
  /** The gain with its figure, or why there is none. */
  readonly result: string;
  /** Particulars from the user's own chat, books or settings. */
  readonly examples?: readonly string[];
  /** What the button changes, and at what price. */
  readonly effect?: string;
  /** How the figure was found. */
  readonly method?: string;
  /** Give it even where there is no gain, so that what is on can be turned off. */
  readonly choice?: OfferChoice;
  /** The tab and book where the user can see the particulars, or do what the choice does not. */
  readonly link?: { readonly label: string; readonly tab: string; readonly book?: string };
}

export interface OfferSource {
  readonly title: string;
  /** A Font Awesome class. */
  readonly icon: string;
  /** Lower is measured first. */
  readonly order: number;
  /** Changes nothing, calls no model and works in time slices. The signal aborts when the offer is no longer shown. */
  measure(signal: AbortSignal): Promise<Offer>;
}

/** A section of the Settings tab. */
export interface SettingsSection extends LazyComponent {
  /** The `section` of a window location that shows it first, and open. */
  readonly id?: string;
  readonly title: string;
  /** Lower comes first. */
  readonly order: number;
  readonly needsLibrary: boolean;
  /** Set for a section that few need, which starts folded. It names what is inside. */
  readonly foldedNote?: string;
}

export function createSlots() {
  return {
    tabs: new Slot<Tab>(),
    sideTabs: new Slot<SideTab>(),
    /** What the Start tab measures and offers. */
    offers: new Slot<OfferSource>(),
    settings: new Slot<SettingsSection>(),
    /** Shown above the tabs of the main window. */
    notices: new Slot<LazyComponent>(),
    /** Controls beside "New book". */
    libraryTools: new Slot<LazyComponent>(),
    /** Controls in the toolbar of an open book. */
    bookTools: new Slot<LazyComponent<BookProps>>(),
    /** Small marks on a row of the entry table. */
    entryMarks: new Slot<LazyComponent<EntryProps>>(),
    /** Sections at the foot of the entry form. */
    entrySections: new Slot<LazyComponent<EntryProps>>(),
    /** Sections above the entries in a reply's lore dialog. Each should take one line until it is opened. */
    recordSections: new Slot<LazyComponent<{ readonly record: LoreRecord }>>(),
    additionViews: new Slot<AdditionView>(),
    /** Sections below the backup in the "Back up & restore" tab, shown while the library can be read. */
    backupSections: new Slot<LazyComponent>(),
  };
}

export type Slots = ReturnType<typeof createSlots>;
