import type { EntryFields } from '../lore/entry';
import { escapeMacros } from '../text/escape-macros';
import { type EntityType, fieldsOfType } from './entity-types';
import { usefulAliases, usefulKeywords } from './keywords';
import { DRAFT_LIMITS, KEYWORDS } from './limits';
import type { ReplyFields } from './reply-fields';
import { asList, asText, undecorated } from './reply-text';
import { UnusableReply } from './unusable-reply';

/** An entry as a model wrote it, checked and not yet stored. */
export interface Draft {
  readonly title: string;
  readonly content: string;
  readonly keywords: readonly string[];
  readonly aliases: readonly string[];
  /** The name of an entity type, or empty. */
  readonly type: string;
  /** From the type's flags at the time of writing. */
  readonly constant: boolean;
}

/** Throws `UnusableReply`. `name` is what the user called the subject: it becomes a key, whatever the title. */
export function checkDraft(fields: ReplyFields, type: EntityType | undefined, name = ''): Draft {
  const title = undecorated(asText(fields.title)).replace(/\s+/g, ' ');
  const content = storyText(asText(fields.content));
  const keywords = usefulKeywords(asList(fields.keywords));
  if (title === '') throw new UnusableReply('has no title');
  if (title.length > DRAFT_LIMITS.title) throw new UnusableReply(`has a title over ${DRAFT_LIMITS.title} characters`);
  if (content === '') throw new UnusableReply(`has no content for "${title}"`);
  if (keywords.length < KEYWORDS.least) {
    throw new UnusableReply(
      `has ${keywords.length} distinct, useful keywords for "${title}", where ${KEYWORDS.least} to ${KEYWORDS.most} are needed`,
    );
  }
  const aliases = usefulAliases([name, ...asList(fields.aliases)]);
  return {
    title,
    content,
    keywords: usefulKeywords([...keywords.slice(0, 1), name || title, ...aliases, ...keywords]).slice(0, KEYWORDS.most),
    aliases,
    type: type?.name ?? '',
    constant: fieldsOfType(type).constant === true,
  };
}

/** A model's prose, safe to keep in an entry: no decorator, and no macro but the two that stand for names. */
export function storyText(text: string): string {
  if (text.length > DRAFT_LIMITS.content) throw new UnusableReply(`is over ${DRAFT_LIMITS.content} characters long`);
  const inert = escapeMacros(text.replaceAll('\u200b', '').replace(/^(?:\s*@@)+/, ''));
  return inert.replace(/(?<![{\u200b\\])\{\u200b(\{(?:user|char)\}\})/gi, '{$1');
}

export function fieldsOfDraft({ title, content, keywords, aliases, type, constant }: Draft): Partial<EntryFields> {
  return {
    title_memo: title,
    content,
    key: keywords,
    extensions: { roleforge_entity: { type, aliases } },
    ...fieldsOfType({ name: type, aliases: [], entryFlags: constant ? ['constant'] : [] }),
  };
}
