import { memoize, sortBy } from 'lodash-es';
import pluralize from 'pluralize';
import { isCommon } from '../../engine/forgiving/common-words';
import type { Pause } from '../../engine/time-slices';
import { isCapitalised, looksLikeName, type Word } from '../search/words';
import { candidatesIn, type NameCandidate, rolesIn, spellingOf } from './candidates';
import { type Clause, clausesOf } from './clauses';
import { isInvented, isName, type WordUsage, wordUsageOf } from './is-name';
import { fullFormOf, fullFormsByShortForm, type NameForm, shortFormsOf } from './merge-forms';
import { type NameFinder, type NameMatch, nameFinder } from './name-finder';

/** A place where a name stands. `document` and `passage` are positions in what `indexNames` was given. */
export interface Mention extends Pick<Clause, 'sentence' | 'paragraph' | 'isHeading'> {
  readonly document: number;
  readonly passage: number;
}

export interface IndexedName {
  /** Each way in which it is written, by key. The name's own key is that of the fullest. */
  readonly forms: Map<string, string>;
  /** In reading order. */
  readonly mentions: Mention[];
}

export interface NameIndex {
  /** The names that the documents mention, by key, in the order of their first mentions. */
  readonly names: ReadonlyMap<string, IndexedName>;
  /** The key of the name that has this form. */
  resolve(key: string): string;
  /** Finds the known names, and the names of the documents that are no ordinary words, in another text. */
  readonly find: NameFinder;
}

interface Document extends WordUsage {
  readonly passages: readonly (readonly Clause[])[];
  readonly candidates: ReadonlyMap<string, NameCandidate>;
  /** The keys of the candidates that are names. */
  readonly names: ReadonlySet<string>;
  readonly roles: ReadonlySet<string>;
}

/** Each document is judged alone: "the Wood" of one is not the wood of another. */
async function readDocument(texts: readonly string[], pause: Pause): Promise<Document> {
  const passages: Clause[][] = [];
  for (const text of texts) {
    passages.push(clausesOf(text));
    await pause();
  }
  const clauses = passages.flat();
  const candidates = candidatesIn(clauses);
  await pause();
  const usage = wordUsageOf(clauses);
  const names = new Set([...candidates].flatMap(([key, candidate]) => (isName(candidate, usage) ? key : [])));
  return { ...usage, passages, candidates, names, roles: rolesIn(clauses) };
}

const PERSONAL_NAME = /^(?!The )\p{Lu}\p{L}+(?: \p{Lu}\p{L}+){1,2}$/u;

/** The documents' names, and the known names that may be the full form of one, such as the key `Mara Voss`. */
function formsOf(documents: readonly Document[], known: ReadonlyMap<string, string>): Map<string, NameForm> {
  const forms = new Map<string, NameForm & { documents: Set<number> }>();
  documents.forEach(({ names, candidates }, document) => {
    for (const key of names) {
      const form = forms.get(key) ?? { key, shortForms: shortFormsOf(key, candidates), documents: new Set() };
      forms.set(key, form);
      form.documents.add(document);
    }
  });
  for (const [key, label] of known) {
    const words = PERSONAL_NAME.test(label) && !forms.has(key) ? key.split(' ') : [];
    if (words.some((word) => forms.has(word))) {
      forms.set(key, { key, shortForms: shortFormsOf(key, new Map()), documents: new Set() });
    }
  }
  return forms;
}

/** Whether a form means its name in any document, as an ordinary word does not. */
const isDistinctive = (key: string) => key.includes(' ') || isInvented(key);

/** Whether a word that may be a name has its capital for that reason, and not for where it stands. */
function isUsedAsName(word: Word, { words, isProse, isHeading }: Clause, { lowerCase, names }: Document): boolean {
  if (!isProse && !names.has(word.folded)) return isInvented(word.folded);
  if (!lowerCase.has(word.folded) || !isCommon(word.folded)) return true;
  return isProse ? word !== words[0] && looksLikeName(word) : isHeading;
}

const followsComma = ({ gap }: Word) => /[,;]/.test(gap);

/** Drops the matches that overlap a longer one, as `Voss` does `Mirabel Voss`. */
function longest(matches: readonly NameMatch[]): NameMatch[] {
  const kept: NameMatch[] = [];
  for (const match of sortBy(matches, 'start', ({ end }) => -end)) {
    if (match.start >= (kept.at(-1)?.end ?? 0)) kept.push(match);
  }
  return kept;
}

/**
 * Finds the names in documents, each given as its passages, with no model. `known` holds the labels, by key, of names
 * that need no proof, such as the keys of lore entries. Those are found in any case and any script.
 */
export async function indexNames(
  texts: readonly (readonly string[])[],
  pause: Pause,
  known: ReadonlyMap<string, string> = new Map(),
): Promise<NameIndex> {
  const documents: Document[] = [];
  for (const passages of texts) documents.push(await readDocument(passages, pause));
  const forms = formsOf(documents, known);
  const fullForms = fullFormsByShortForm([...forms.values()]);
  const spellings = new Map(documents.flatMap(({ candidates }) => [...candidates]).reverse());
  const keyOf = (form: string, document = -1) => {
    const key = fullFormOf(form, document, fullForms);
    const singular = key.endsWith('s') ? pluralize.singular(key) : key;
    return forms.has(singular) || known.has(singular) ? singular : key;
  };
  const resolveIn = documents.map((_, document) => memoize((form: string) => keyOf(form, document)));
  const resolve = (form: string, document: number) => resolveIn[document]?.(form) ?? form;
  const findKnown = nameFinder(known.keys());
  const plurals = [...forms.keys()].map((key) => `${key}s`);
  const findForms = nameFinder([...forms.keys(), ...fullForms.keys(), ...plurals]);

  /** The keys and spellings of the names in a clause. */
  function formsIn(clause: Clause, at: number): { key: string; spelling: string }[] {
    const { words } = clause;
    const document = documents[at] as Document;
    const counts = ({ key, start, end }: NameMatch) => {
      const [first, last] = [words[start] as Word, words[end - 1] as Word];
      // A word such as "Misty" is short for a name only where that name is, or where it is proven to be one.
      const full = resolve(key, at);
      const isNearby = full !== key && (forms.get(full)?.documents.has(at) ?? true);
      const isProven = document.names.has(key) || isNearby || (forms.has(full) && isDistinctive(key));
      if (!isProven || !isCapitalised(first) || !isCapitalised(last)) return false;
      return first === last ? isUsedAsName(first, clause, document) : !words.slice(start + 1, end).some(followsComma);
    };
    const found = longest(findForms(words).filter(counts)).map(({ key, start, end }) => {
      return { key, start, spelling: spellings.get(key)?.label ?? spellingOf(words.slice(start, end)) };
    });
    const roles = words.flatMap(({ text, folded: key }, start) =>
      document.roles.has(text) && words[start - 1]?.folded === 'the' ? { key, start, spelling: `the ${text}` } : [],
    );
    const given = findKnown(words).map(({ key, start }) => ({ key, start, spelling: known.get(key) ?? key }));
    return [...found, ...roles, ...given].sort((one, other) => one.start - other.start);
  }

  const names = new Map<string, IndexedName>();
  const add = (form: string, spelling: string, mention: Mention) => {
    const key = resolve(form, mention.document);
    const label = key === form ? spelling : (spellings.get(key)?.label ?? known.get(key) ?? spelling);
    const name: IndexedName = names.get(key) ?? { forms: new Map([[key, label]]), mentions: [] };
    if (!name.forms.has(form)) name.forms.set(form, spelling);
    if (name.mentions.at(-1) !== mention) name.mentions.push(mention);
    names.set(key, name);
  };
  for (const [document, { passages }] of documents.entries()) {
    for (const [passage, clauses] of passages.entries()) {
      await pause();
      for (const clause of clauses) {
        const { sentence, paragraph, isHeading } = clause;
        const mention = { document, passage, sentence, paragraph, isHeading };
        for (const { key, spelling } of formsIn(clause, document)) add(key, spelling, mention);
      }
    }
  }

  const findDistinctive = nameFinder(
    [...names.values()].flatMap(({ forms }) => [...forms.keys()].filter(isDistinctive)),
  );
  return {
    names,
    resolve: memoize((form: string) => keyOf(form)),
    find: (words) => [...findKnown(words), ...longest(findDistinctive(words))],
  };
}
