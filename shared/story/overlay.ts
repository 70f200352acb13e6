import { entryKey } from '../engine/verdict';
import type { Entry } from '../lore/entry';
import type { Message } from '../lore/message';
import { amend } from './amend';
import { forEachAnchor } from './anchors';
import type { Change } from './change';

/** The stored entry, or `undefined` if it is gone or its book is not loaded. */
export type FindEntry = (book: string, uid: number) => Entry | undefined;

/** Entries by book uuid. */
export type Overrides = ReadonlyMap<string, readonly Entry[]>;

interface Layered {
  readonly stored: Entry;
  /** Which changes made `entry`. */
  readonly recipe: string;
  readonly entry: Entry;
}

/**
 * Works out how a campaign's changes alter its books for a given story. It remembers its last answer,
 * since the engine indexes again whatever is not the same object.
 */
export class Overlay {
  #changes: readonly Change[] = [];
  #inherited: readonly string[] = [];
  #find: FindEntry = () => undefined;
  #anchored = new Set<string>();
  #last: { readonly anchors: readonly string[]; readonly overrides: Overrides } | undefined;
  #layered = new Map<string, Layered>();

  /** Call again whenever the changes, the inherited anchors or the books have changed. */
  load(changes: readonly Change[], inherited: readonly string[], find: FindEntry): void {
    this.#changes = changes.filter(({ status }) => status === 'applied');
    this.#anchored = new Set(this.#changes.flatMap(({ source }) => source?.anchor ?? []));
    this.#inherited = inherited.filter((anchor) => this.#anchored.has(anchor));
    this.#find = find;
    this.#last = undefined;
  }

  overrides(messages: readonly Message[]): Overrides {
    if (this.#last && (this.#anchored.size === 0 || this.#stillHolds(this.#last.anchors, messages))) {
      return this.#last.overrides;
    }
    const anchors: string[] = [];
    forEachAnchor(messages, (anchor) => this.#anchored.has(anchor) && anchors.push(anchor));
    this.#last = { anchors, overrides: this.#layer([...this.#inherited, ...anchors]) };
    return this.#last.overrides;
  }

  #stillHolds(anchors: readonly string[], messages: readonly Message[]): boolean {
    let seen = 0;
    let same = true;
    forEachAnchor(messages, (anchor) => {
      if (anchor === anchors[seen]) seen++;
      else if (this.#anchored.has(anchor)) same = false;
    });
    return same && seen === anchors.length;
  }

  #layer(line: readonly string[]): Overrides {
    const order = new Map(line.map((anchor, at) => [anchor, at]));
    const layered = new Map<string, Layered>();
    const overrides = new Map<string, Entry[]>();
    for (const [name, changes] of byEntry(this.#changes)) {
      const target = changes[0]?.target;
      const stored = target && this.#find(target.book, target.uid);
      if (!target || !stored) continue;
      const rewound = changes.some((change) => change.kind === 'new' && !isInStory(change, order));
      const amendments = inStoryOrder(changes, order).flatMap((change) =>
        change.kind === 'amend' ? [change.amendment] : [],
      );
      if (!rewound && amendments.length === 0) continue;

      const recipe = rewound ? 'rewound' : JSON.stringify(amendments);
      const known = this.#layered.get(name);
      const reusable = known?.stored === stored && known.recipe === recipe ? known.entry : undefined;
      const entry = reusable ?? (rewound ? { ...stored, enabled: false } : amendments.reduce(amend, stored));
      layered.set(name, { stored, recipe, entry });
      if (!overrides.has(target.book)) overrides.set(target.book, []);
      overrides.get(target.book)?.push(entry);
    }
    this.#layered = layered;
    return overrides;
  }
}

/** Each anchor of a story with its place in it. */
export type StoryOrder = ReadonlyMap<string, number>;

interface Sourced {
  readonly source: { readonly anchor: string } | null;
}

export function isInStory({ source }: Sourced, order: StoryOrder): boolean {
  return source === null || order.has(source.anchor);
}

/** Those that hold, earliest in the story first. */
export function inStoryOrder<Item extends Sourced>(items: readonly Item[], order: StoryOrder): Item[] {
  const place = ({ source }: Item) => (source && order.get(source.anchor)) ?? -1;
  return items.filter((item) => isInStory(item, order)).sort((one, other) => place(one) - place(other));
}

/** The changes that have an entry, under its `entryKey`. */
export function byEntry(changes: readonly Change[]): Map<string, Change[]> {
  const grouped = new Map<string, Change[]>();
  for (const change of changes) {
    if (!change.target) continue;
    const name = entryKey(change.target);
    if (!grouped.has(name)) grouped.set(name, []);
    grouped.get(name)?.push(change);
  }
  return grouped;
}
