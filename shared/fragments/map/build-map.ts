import { entryTitle } from '../../lore/entry';
import type { EntryLink, Fragment, PassageText } from '../fragment';
import { type Word, wordsOf } from '../search/words';
import type { MapExtraction, MapLink, MapNode, NameType, NeuralMap } from './graph';
import { nameFinder, nameKey, properNames } from './names';
import { trimMap } from './trim-map';

export interface MappedEntry extends EntryLink {
  readonly key: readonly string[];
  readonly title_memo: string;
  readonly content: string;
}

export interface MappedFragment {
  readonly fragment: Fragment;
  /** Revealed passages only. `extractions` too must come from revealed passages alone. */
  readonly passages: readonly PassageText[];
  readonly extractions: readonly MapExtraction[];
}

/** Characters of entry text that are searched for mentions, shared evenly among the entries. */
const MAX_ENTRY_TEXT = 1_000_000;
/** An entry's first keys that become names. No one could read more links from one node. */
const MAX_KEYS_OF_ENTRY = 200;
const PATTERN_KEY = /^\/.+\/[a-z]*$/s;

const entryId = ({ bookUuid, uid }: EntryLink) => `entry:${bookUuid}:${uid}`;
const fragmentId = ({ id }: Fragment) => `fragment:${id}`;
const nameId = (key: string) => `name:${key}`;

/** The names collected so far, each labelled with its first spelling. */
class Names {
  readonly byKey = new Map<string, { label: string; type: NameType | null }>();

  /** Adds a name and returns its key. The key is empty for text that cannot be a name, such as a regex or a macro. */
  add(label: string, type: NameType | null = null): string {
    const key = label.length > 100 || PATTERN_KEY.test(label) || label.includes('{{') ? '' : nameKey(label);
    const known = this.byKey.get(key);
    if (key) this.byKey.set(key, { label: known?.label ?? label.trim(), type: known?.type ?? type });
    return key;
  }
}

type Finder = (words: readonly Word[]) => Set<string>;

function modelLinks({ fragment, extractions }: MappedFragment, names: Names): MapLink[] {
  const mention = (key: string): MapLink => ({ source: fragmentId(fragment), target: nameId(key), kind: 'mention' });
  return extractions.flatMap(({ entities, relations }) => [
    ...entities.map(({ name, type }) => mention(names.add(name, type))),
    ...relations.flatMap(({ from, to, label }): MapLink[] => {
      const [source, target] = [names.add(from), names.add(to)];
      return [
        mention(source),
        mention(target),
        { source: nameId(source), target: nameId(target), kind: 'relation', label },
      ];
    }),
  ]);
}

function entryMentions(entries: readonly MappedEntry[], find: Finder): MapLink[] {
  const share = Math.floor(MAX_ENTRY_TEXT / entries.length);
  return entries.flatMap((entry) => {
    const text = entry.content.length > share ? entry.content.slice(0, share).replace(/\w{1,30}$/, '') : entry.content;
    return [...find(wordsOf(text))].map(
      (key): MapLink => ({ source: entryId(entry), target: nameId(key), kind: 'mention' }),
    );
  });
}

/** Keeps the first link between two nodes, and of relations the first with each label. */
function distinct(links: readonly MapLink[]): MapLink[] {
  const first = new Map<string, MapLink>();
  for (const link of links) {
    const identity = `${link.source}\n${link.target}\n${link.label?.toLowerCase() ?? ''}`;
    if (link.source !== link.target && !first.has(identity)) first.set(identity, link);
  }
  return [...first.values()];
}

/** A name gets a node only if a fragment mentions it or at least two links lead to it. */
function nameNodes(names: Names, links: readonly MapLink[]): MapNode[] {
  const reached = new Set<string>();
  const kept = new Set<string>();
  for (const { source, target } of links) {
    if (reached.has(target) || source.startsWith('fragment:')) kept.add(target);
    reached.add(target);
  }
  return [...names.byKey].flatMap(([key, name]) =>
    kept.has(nameId(key)) ? { id: nameId(key), kind: 'name', ...name } : [],
  );
}

function entryNode(entry: MappedEntry): MapNode {
  return {
    id: entryId(entry),
    kind: 'entry',
    label: entryTitle(entry).slice(0, 200),
    bookUuid: entry.bookUuid,
    uid: entry.uid,
  };
}

function fragmentNode({ fragment }: MappedFragment): MapNode {
  const { id, title, kind, percent, certainty } = fragment;
  return {
    id: fragmentId(fragment),
    kind: 'fragment',
    label: title,
    fragmentId: id,
    fragmentKind: kind,
    percent,
    certainty,
  };
}

/** The graph of entries, fragments and the names that they share. */
export function buildMap(entries: readonly MappedEntry[], fragments: readonly MappedFragment[], focus = ''): NeuralMap {
  const names = new Names();
  const open = fragments.filter(({ fragment }) => fragment.revealedChunks > 0);
  const keys = entries.flatMap((entry) =>
    entry.key
      .slice(0, MAX_KEYS_OF_ENTRY)
      .map((key): MapLink => ({ source: entryId(entry), target: nameId(names.add(key)), kind: 'key' })),
  );
  const fromModel = open.flatMap((fragment) => modelLinks(fragment, names));
  const passages = open.flatMap(({ fragment, passages }) =>
    passages.map(({ index, text }) => ({ source: fragmentId(fragment), chunkIndex: index, words: wordsOf(text) })),
  );
  for (const { words } of passages) for (const name of properNames(words)) names.add(name);

  const find = nameFinder(names.byKey.keys());
  const links = distinct([
    ...open.flatMap(({ fragment }): MapLink[] =>
      fragment.entry ? [{ source: fragmentId(fragment), target: entryId(fragment.entry), kind: 'linked' }] : [],
    ),
    ...keys,
    ...passages.flatMap(({ source, chunkIndex, words }) =>
      [...find(words)].map((key): MapLink => ({ source, target: nameId(key), kind: 'mention', chunkIndex })),
    ),
    ...fromModel,
    ...entryMentions(entries, find),
  ]);
  return trimMap([...fragments.map(fragmentNode), ...entries.map(entryNode), ...nameNodes(names, links)], links, focus);
}
