import type { EntryLink, FragmentKind } from '../fragment';
import type { Certainty } from '../progress';

export const NAME_TYPES = ['person', 'place', 'group', 'thing', 'event', 'idea'] as const;
export type NameType = (typeof NAME_TYPES)[number];

/** A node's `id` stays the same from one map to the next, so a layout can keep its place. */
export type MapNode = { readonly id: string; readonly label: string } & (
  | ({ readonly kind: 'entry' } & EntryLink)
  | {
      readonly kind: 'fragment';
      readonly fragmentId: number;
      readonly fragmentKind: FragmentKind;
      readonly percent: number;
      /** A `sealed` fragment has no links. */
      readonly certainty: Certainty;
    }
  | {
      readonly kind: 'name';
      /** `null` unless a model's extraction gave the type. */
      readonly type: NameType | null;
    }
);

export interface MapLink {
  readonly source: string;
  readonly target: string;
  /**
   * `key`: an entry has the name as a key. `mention`: an entry's or a fragment's text has the name.
   * `linked`: the user tied the fragment to the entry. `relation`: a model related two names.
   */
  readonly kind: 'key' | 'mention' | 'linked' | 'relation';
  /** For a relation: its label, read from source to target, such as "rules". */
  readonly label?: string;
  /** For a fragment's mention: the index of the first passage that has the name. */
  readonly chunkIndex?: number;
}

export interface NeuralMap {
  readonly nodes: readonly MapNode[];
  readonly links: readonly MapLink[];
  /** How many nodes were left out to keep the map readable. A `focus` brings the wanted ones in. */
  readonly omitted: number;
}

/** The names and relations that a model extracted from some revealed passages. */
export interface MapExtraction {
  readonly entities: readonly { readonly name: string; readonly type: NameType | null }[];
  readonly relations: readonly { readonly from: string; readonly to: string; readonly label: string }[];
}
