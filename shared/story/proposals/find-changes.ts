import { amend } from '../amend';
import type { ChangeContent, Proposal, SourceMessage } from '../change';
import { findEntityType } from '../entities/entity-types';
import { usefulAliases } from '../entities/keywords';
import { findByKey, findKnown, type KnownEntry, relatedLore } from '../entities/known-entries';
import { checkGeneratedEntry, safeEntryText } from '../generate/generated-entry';
import { MAX_LORE_TOKENS, type ModelJobContext } from '../model/job-context';
import { askAndParse, type Model, type ModelRequest, promptTokenBudget, tryParse, unusableTwice } from '../model/model';
import { KEYWORD_RULE, quoteEntry, sections } from '../model/prompts';
import { type ReplyFields, readReplyFields } from '../model/reply-fields';
import { asList, asText, undecorated } from '../model/reply-text';
import { splitByTokens, takeWithinTokens } from '../model/token-limits';
import { UnusableReply } from '../model/unusable-reply';
import { amendmentOf } from './amendment-of';

/** A message to be read. */
export interface SourcedText {
  readonly text: string;
  /** What a fact in it is anchored to. For the user's message that is the reply, which decides what came of it. */
  readonly source: SourceMessage;
}

/** An answer's findings, parted into those that can be used and what is wrong with the others. */
interface Sifted {
  readonly proposals: Proposal[];
  readonly faults: UnusableReply[];
}

const NOTHING =
  /^\W*(?:there (?:is|are|was|were) |i (?:found|see|have) )?(?:none|nothing|no (?:new|changes?|updates?))\b/i;
const EXCEPTION = /\b(?:but|except|besides|however|apart from|other than)\b/i;

/**
 * New entries and amendments to known ones that the lines call for. One call, unless the lines outgrow the context.
 * Findings that stay unusable go to `onLeftOut`, and fail the search only if there are no others.
 */
export async function findChanges(
  lines: readonly SourcedText[],
  brief: ModelJobContext,
  onLeftOut?: (faults: readonly UnusableReply[]) => void,
): Promise<Proposal[]> {
  const system = instructions(brief);
  const room = promptTokenBudget(system, brief.model);
  const loreRoom = Math.min(MAX_LORE_TOKENS, Math.floor(room / 3));
  const storyRoom = room - loreRoom;
  // Every piece of a message that must be cut up carries the message's number.
  const numbered = lines.flatMap(({ text }, at) =>
    splitByTokens([text], storyRoom - 10).map((pieces) => `[${at + 1}] ${pieces.join('')}`),
  );

  const proposals: Proposal[] = [];
  const faults: UnusableReply[] = [];
  for (const part of splitByTokens(numbered, storyRoom)) {
    const known = withProposals(brief.known, proposals);
    const related = relatedLore(known, part.join('\n')).map(({ entry }) => quoteEntry(entry));
    const prompt = sections({ 'Known entries': takeWithinTokens(related, loreRoom), Messages: part });
    const numbers = new Set(part.map((piece) => Number.parseInt(piece.slice(1), 10)));
    const read = new Map(lines.flatMap((line, at) => (numbers.has(at + 1) ? [[at + 1, line] as const] : [])));
    const propose = (fields: ReplyFields) => toProposal(fields, read, { ...brief, known });
    const found = await askAndSift(brief.model, { system, prompt }, propose);
    proposals.push(...found.proposals);
    faults.push(...found.faults);
  }
  if (faults[0] && proposals.length === 0) throw unusableTwice(faults[0]);
  if (faults[0]) onLeftOut?.(faults);
  return proposals;
}

type Propose = (fields: ReplyFields) => Proposal | undefined;

/** A repair can come out worse than the answer before it, so of two faulty answers the fuller one is kept. */
function askAndSift(model: Model, question: Omit<ModelRequest, 'replyTokens'>, propose: Propose): Promise<Sifted> {
  let fullest: Sifted | undefined;
  const read = (reply: string) => {
    const sifted = sift(reply, propose);
    if (!fullest || sifted.proposals.length >= fullest.proposals.length) fullest = sifted;
    if (sifted.faults[0]) throw sifted.faults[0];
    return sifted;
  };
  return askAndParse(model, question, read, () => fullest);
}

function sift(reply: string, propose: Propose): Sifted {
  const things = readReplyFields(reply) ?? (NOTHING.test(reply) && !EXCEPTION.test(reply) ? [] : undefined);
  if (!things) throw new UnusableReply('is not a JSON list');
  const outcomes = things.flatMap((fields) => tryParse(propose, fields) ?? []);
  return {
    proposals: outcomes.flatMap((outcome) => (outcome instanceof UnusableReply ? [] : outcome)),
    faults: outcomes.filter((outcome) => outcome instanceof UnusableReply),
  };
}

function instructions({ prompts, types }: ModelJobContext): string {
  return `${prompts.changes}

Answer with a JSON list, [] if there is nothing to report. Each item has:
"title": the subject's name, exactly as in the known entries if it is one of them
"message": the number of the last message that the item draws on
"content": for a new subject, a short entry; for a known one, only the new facts, naming the subject
"aliases": other names for the subject
"outdated", for a known subject: the sentences of its entry that are no longer true, quoted exactly
"type", for a new subject: one of ${types.map(({ name }) => name).join(', ')}
"keywords", for a new subject: ${KEYWORD_RULE}`;
}

/** The lore as it would be with these amendments, so that the model is not led to report them again. */
export function withProposals(
  known: readonly KnownEntry[],
  proposals: readonly ChangeContent[],
): readonly KnownEntry[] {
  const amendments = proposals.filter((proposal) => proposal.kind === 'amend');
  if (amendments.length === 0) return known;
  return known.map(({ book, entry }) => ({
    book,
    entry: amendments
      .filter(({ target }) => target.uid === entry.uid && target.book === book)
      .reduce((amended, { amendment }) => amend(amended, amendment), entry),
  }));
}

function toProposal(
  fields: ReplyFields,
  read: ReadonlyMap<number, SourcedText>,
  brief: ModelJobContext,
): Proposal | undefined {
  const title = undecorated(asText(fields.title));
  const aliases = usefulAliases(asList(fields.aliases));
  const source = sourceOf(asText(fields.message), read);
  // Without keywords of its own the model means something that it takes to be known.
  const subject =
    findKnown(brief.known, { title, aliases }) ?? (fields.keywords ? undefined : findByKey(brief.known, title));
  if (!subject) {
    const draft = checkGeneratedEntry(fields, findEntityType(brief.types, asText(fields.type)));
    return { kind: 'new', draft, target: null, source };
  }
  const outdated = [fields.outdated].flat().map((passage) => asText(passage).replaceAll('\u200b', ''));
  return amendmentOf(subject, { content: safeEntryText(asText(fields.content)), outdated, aliases }, source);
}

/** When in doubt the latest message is taken: a fact that rewinds too readily is found again, one that stays is wrong. */
function sourceOf(cited: string, read: ReadonlyMap<number, SourcedText>): SourceMessage | null {
  const line = read.get(Math.max(...(cited.match(/\d+/g) ?? []).map(Number))) ?? [...read.values()].at(-1);
  return line?.source ?? null;
}
