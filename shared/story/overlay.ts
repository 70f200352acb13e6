import { append } from '../engine/collections/append';
import { entryKey } from '../engine/verdict';
import type { Entry } from '../lore/entry';
import type { Message } from '../lore/message';
import { type Amended, amend, amendmentsOf, type Misfit } from './amend';
import { forEachAnchor } from './anchors';
import type { Change } from './change';

/** The stored entry, or `undefined` if it is gone or its book is not loaded. */
export type FindEntry = (book: string, uid: number) => Entry | undefined;

/** Entries by book uuid. */
export type Overrides = ReadonlyMap<string, readonly Entry[]>;

interface AmendedEntry extends Amended<Entry> {
  readonly stored: Entry;
  /** Identifies the changes that were applied to make `entry`. */
  readonly changesKey: string;
}

/**
 * Applies a campaign's changes to its entries, for a given chat. It returns the same objects while nothing has changed,
 * because the engine indexes every new object again.
 */
export class Overlay {
  #changes: readonly Change[] = [];
  /** The changes of every status, by `entryKey`. */
  #related = new Map<string, Change[]>();
  #inherited: readonly string[] = [];
  #find: FindEntry = () => undefined;
  #anchored = new Set<string>();
  #last: { readonly anchors: readonly string[]; readonly overrides: Overrides } | undefined;
  #amended = new Map<string, AmendedEntry>();

  /** Call again whenever the changes, the inherited anchors or the books have changed. */
  load(changes: readonly Change[], inherited: readonly string[], find: FindEntry): void {
    this.#changes = changes.filter(({ status }) => status === 'applied');
    this.#related = byEntry(changes);
    this.#anchored = new Set(this.#changes.flatMap(({ source }) => source?.anchor ?? []));
    this.#inherited = inherited.filter((anchor) => this.#anchored.has(anchor));
    this.#find = find;
    this.#last = undefined;
  }

  overrides(messages: readonly Message[]): Overrides {
    if (this.#last && (this.#anchored.size === 0 || this.#hasSameAnchors(this.#last.anchors, messages))) {
      return this.#last.overrides;
    }
    const anchors: string[] = [];
    forEachAnchor(messages, (anchor) => this.#anchored.has(anchor) && anchors.push(anchor));
    this.#last = { anchors, overrides: this.#apply([...this.#inherited, ...anchors]) };
    return this.#last.overrides;
  }

  /** The amendments that did not fit when `overrides` was last called. */
  get misfits(): Misfit[] {
    return [...this.#amended.values()].flatMap(({ misfit }) => misfit ?? []);
  }

  #hasSameAnchors(anchors: readonly string[], messages: readonly Message[]): boolean {
    let seen = 0;
    let same = true;
    forEachAnchor(messages, (anchor) => {
      if (anchor === anchors[seen]) seen++;
      else if (this.#anchored.has(anchor)) same = false;
    });
    return same && seen === anchors.length;
  }

  #apply(anchors: readonly string[]): Overrides {
    const order = new Map(anchors.map((anchor, at) => [anchor, at]));
    const amended = new Map<string, AmendedEntry>();
    const overrides = new Map<string, Entry[]>();
    for (const [name, changes] of byEntry(this.#changes)) {
      const target = changes[0]?.target;
      const stored = target && this.#find(target.book, target.uid);
      if (!target || !stored) continue;
      const rewound = changes.some((change) => change.kind === 'new' && !isInStory(change, order));
      const amendments = amendmentsOf(inStoryOrder(changes, order));
      if (!rewound && amendments.length === 0) continue;

      const changesKey = rewound ? 'rewound' : JSON.stringify(amendments);
      const cached = this.#amended.get(name);
      const reusable = cached?.stored === stored && cached.changesKey === changesKey ? cached : undefined;
      const { entry, misfit }: Amended<Entry> =
        reusable ?? (rewound ? { entry: asRewound(stored) } : amend(stored, amendments, this.#related.get(name)));
      amended.set(name, { stored, changesKey, entry, misfit });
      append(overrides, target.book, entry);
    }
    this.#amended = amended;
    return overrides;
  }
}

const asRewound = (entry: Entry) => ({ ...entry, enabled: false, rewound: true });

/** The position of each anchor in a story, earlier chats included. */
export type StoryOrder = ReadonlyMap<string, number>;

interface Sourced {
  readonly source: { readonly anchor: string } | null;
}

/** Whether a change or a scene is in effect: its anchor is in the story, or it has none. */
export function isInStory({ source }: Sourced, order: StoryOrder): boolean {
  return source === null || order.has(source.anchor);
}

/** The items that are in the story, earliest first. */
export function inStoryOrder<Item extends Sourced>(items: readonly Item[], order: StoryOrder): Item[] {
  const place = ({ source }: Item) => (source && order.get(source.anchor)) ?? -1;
  return items.filter((item) => isInStory(item, order)).sort((one, other) => place(one) - place(other));
}

/** The changes that have an entry, under its `entryKey`. */
export function byEntry(changes: readonly Change[]): Map<string, Change[]> {
  const grouped = new Map<string, Change[]>();
  for (const change of changes) if (change.target) append(grouped, entryKey(change.target), change);
  return grouped;
}
