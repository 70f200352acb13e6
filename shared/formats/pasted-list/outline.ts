// Lists that are written as prose or Markdown: names, labelled lines, headings with text, or blocks of fields.
import { countBy, partition } from 'lodash-es';
import type { Translatable } from '../../errors/message';
import { bare, isName, type Line, repeatedName, textOf } from './lines';
import {
  type Field,
  fieldNamed,
  fromFields,
  type ListedEntry,
  type Listing,
  listIn,
  named,
  passedOver,
  titleIn,
} from './listed-entry';

/** A heading, the lines up to the next, and the headings that it stands under. The first section may have none. */
interface Section {
  readonly heading: Line | undefined;
  readonly parents: readonly Section[];
  readonly body: Line[];
  hasChildren: boolean;
}

const labelOf = ({ labelled, level, text }: Line) => labelled?.label ?? (level === undefined ? '' : bare(text));

/** Labels that come again and again, such as `Age` or `Appearance`, are parts of an entry and not names of entries. */
function repeatedLabels(lines: readonly Line[]): (line: Line) => boolean {
  const counts = countBy(lines, (line) => `:${labelOf(line).toLowerCase()}`);
  return (line) => labelOf(line) !== '' && (counts[`:${labelOf(line).toLowerCase()}`] ?? 0) > 1;
}

function sectionsOf(lines: readonly Line[], isHeading: (line: Line, current: Section) => boolean): Section[] {
  let current: Section = { heading: undefined, parents: [], body: [], hasChildren: false };
  const sections = [current];
  for (const line of lines) {
    if (line.level === undefined || !isHeading(line, current)) {
      current.body.push(line);
      continue;
    }
    const { level } = line;
    const parents = [...current.parents, current].filter(({ heading }) => (heading?.level ?? Infinity) < level);
    for (const parent of parents) parent.hasChildren = true;
    current = { heading: line, parents, body: [], hasChildren: false };
    sections.push(current);
  }
  return sections;
}

function inFolder(sections: readonly Section[]): Pick<ListedEntry, 'folder'> {
  const names = sections.flatMap(({ heading }) => (heading ? repeatedName(heading.text).replaceAll('/', '∕') : []));
  return names.length > 0 ? { folder: names.join('/') } : {};
}

const notesOn = (loose: readonly Line[]): Translatable[] => loose.map(({ text }) => passedOver(text));

/** Each heading is an entry, with the text under it. One that has only other headings under it is a folder. */
export function readHeadings(given: readonly Line[]): Listing {
  const hasHeadings = given.some(({ level }) => level !== undefined);
  const lines = hasHeadings
    ? given
    : given.map((line) => (line.startsParagraph && isName(line.text) ? { ...line, level: 1 } : line));
  const isRepeated = repeatedLabels(lines);
  const isPartOf = (line: Line, { heading, body }: Section) =>
    (line.level ?? 0) > Math.max(6, heading?.level ?? Infinity) && body.length > 0;
  const [start, ...sections] = sectionsOf(
    lines,
    (line, current) =>
      !isPartOf(line, current) && !(isRepeated(line) && (line.level ?? 0) > (current.heading?.level ?? Infinity)),
  );
  const entries = sections
    .filter(({ body, hasChildren }) => body.length > 0 || !hasChildren)
    .map(({ heading, parents, body }) => ({
      ...named(heading?.text ?? ''),
      content: textOf(body),
      ...inFolder(parents),
    }));
  return { entries, notes: notesOn(start?.body ?? []) };
}

/** Headings are folders, unless they are items of the list themselves. */
const listSections = (lines: readonly Line[]) => sectionsOf(lines, ({ isItem }) => !isItem);

/** Each line such as `Mara: She runs the ferry.` is an entry, with the lines that continue it. */
export function readLabelled(lines: readonly Line[]): Listing {
  const loose: Line[] = [];
  const sections = listSections(lines);
  const folders = new Set<Section>();
  const entries = sections.flatMap((section) => {
    const groups: [Line, ...Line[]][] = [];
    for (const line of section.body) {
      const open = groups.at(-1);
      const isNested = open && (line.indent > open[0].indent || (line.isItem && !open[0].isItem));
      const isOwnEntry =
        line.labelled ||
        (line.isItem ? open?.[0].isItem || isName(line.text) : isName(line.text) && /^\P{Ll}/u.test(line.text));
      if (!isNested && isOwnEntry) groups.push([line]);
      else if (open && (isNested || !(line.startsParagraph && open[0].isItem))) open.push(line);
      else loose.push(line);
    }
    if (groups.length > 0) for (const folder of [...section.parents, section]) folders.add(folder);
    return groups.map(([first, ...more]) => {
      const { label, text } =
        first.labelled ?? (isName(first.text) ? { label: first.text, text: '' } : { label: '', text: first.text });
      const content = [text, textOf(more)].join(more[0]?.startsParagraph ? '\n\n' : '\n').trim();
      return { ...named(label), content, ...inFolder([...section.parents, section]) };
    });
  });
  const unused = sections.flatMap((section) => (folders.has(section) ? [] : (section.heading ?? [])));
  return { entries, notes: notesOn([...unused, ...loose]) };
}

/** Each line is an entry: a name with no text yet, or a text with no keys yet. A lone line is split at its commas. */
export function readNames(lines: readonly Line[]): Listing {
  const [only, second] = lines;
  if (only && !second && isName(only.text)) {
    const names = /[(（]/.test(only.text) ? [only.text] : listIn(only.text);
    return { entries: names.map((name) => ({ ...named(name), content: '' })), notes: [] };
  }
  const sections = listSections(lines);
  const entries = sections.flatMap((section) => {
    const { heading, parents, body, hasChildren } = section;
    if (heading && body.length === 0 && !hasChildren)
      return { ...named(heading.text), content: '', ...inFolder(parents) };
    return body.map(({ text }) => ({
      ...(isName(text) ? { ...named(text), content: '' } : { title_memo: '', key: [], content: text }),
      ...inFolder([...parents, section]),
    }));
  });
  return { entries, notes: [] };
}

/** Blocks such as `Title: …`, `Keys: …`, `Content: …`. A heading, or a field that comes again, starts the next. */
export function readFields(lines: readonly Line[]): Listing {
  const blocks: { fields: Partial<Record<Field, string>>; heading?: string; text: Line[] }[] = [];
  const loose: Line[] = [];
  const isRepeated = repeatedLabels(lines);
  for (const line of lines) {
    const field = fieldNamed(labelOf(line));
    const open = blocks.at(-1);
    const startsAnother = field && open && (field in open.fields || (field === 'title' && open.text.length > 0));
    if (field) {
      const fields = { [field]: line.labelled?.text ?? '' };
      if (open && !startsAnother) Object.assign(open.fields, fields);
      else blocks.push({ fields, text: [] });
    } else if (line.level !== undefined && !isRepeated(line)) blocks.push({ fields: {}, heading: line.text, text: [] });
    else if (!open) loose.push(line);
    else if (
      open.fields.keys !== undefined &&
      Object.keys(open.fields).at(-1) === 'keys' &&
      isName(line.text) &&
      !line.labelled
    ) {
      open.fields.keys += `, ${line.text}`;
    } else open.text.push(line);
  }
  const [filled, empty] = partition(blocks, ({ fields, text }) => Object.keys(fields).length + text.length > 0);
  const retitled = filled.filter(
    ({ heading = '', fields: { title } }) => title !== undefined && !title.includes(titleIn(heading)),
  );
  const entries = filled.map(({ fields, heading, text }) =>
    fromFields({ title: heading, ...fields, content: `${fields.content ?? ''}\n${textOf(text)}` }),
  );
  return {
    entries,
    notes: [...notesOn(loose), ...[...empty, ...retitled].map(({ heading = '' }) => passedOver(heading))],
  };
}

/** The shape that the lines most likely have. */
export function guessOutline(lines: readonly Line[]): 'fields' | 'headings' | 'labelled' | 'names' {
  const { keys = 0, title = 0, content = 0 } = countBy(lines, (line) => fieldNamed(labelOf(line)));
  if (keys > 0 || title > 1 || (title > 0 && content > 0)) return 'fields';

  const isRepeated = repeatedLabels(lines);
  const body = lines.filter(({ level }) => level === undefined);
  const outermost = body.reduce((least, { indent }) => Math.min(least, indent), Infinity);
  const outer = body.filter(({ indent }) => indent === outermost);
  const most = (test: (line: Line) => unknown) => outer.filter(test).length * 2 >= outer.length;
  const isEntry = (line: Line) => line.labelled && !isRepeated(line);
  const isInPairs =
    lines.length > 3 &&
    lines.every((line, at) => line.startsParagraph === (at % 2 === 0) && !line.isItem && !line.labelled);
  if (isInPairs) return 'headings';
  if (body.length === lines.length)
    return outer.some(isEntry) && (most(isEntry) || outer[0]?.labelled) ? 'labelled' : 'names';
  if (
    lines.some(({ level, isItem }) => level !== undefined && isItem) &&
    !outer.some((line) => isEntry(line) && line.isItem && line.indent === 0)
  )
    return 'headings';
  if (outer.length > 0 && most(isEntry)) return 'labelled';
  return outer.every((line) => !line.labelled && isName(line.text) && /^\P{Ll}/u.test(line.text))
    ? 'names'
    : 'headings';
}
