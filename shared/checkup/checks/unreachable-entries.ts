import { chanceOf, excludesRecursion, ownScanDepth } from '../../engine/decorators/decorated-settings';
import { destinationOf } from '../../engine/decorators/destination';
import { hasAllDecorators } from '../../engine/decorators/parse-decorators';
import { withoutDecorators } from '../../engine/decorators/remove-decorators';
import { blockedInEveryChat } from '../../engine/gates';
import { type Candidate, needsNoKey } from '../../engine/indexed-book';
import { patternOf } from '../../engine/keys/pattern';
import { requiredLiterals } from '../../engine/keys/pattern-literals';
import { mayHaveEffects } from '../../engine/macros';
import { FILTER_LOGIC } from '../../lore/entry';
import { FIXED_POSITIONS, parsePosition } from '../../lore/position';
import type { CheckupContext } from '../checkup-context';
import { filterKeys } from '../entry-traits';
import { type Finding, type FindingCode, type Fix, fixOf } from '../finding';

type Check = (candidate: Candidate, context: CheckupContext) => Finding | undefined;

function neverFires(code: FindingCode, { entry }: Candidate, message: string, fix?: Fix): Finding {
  return { code, uid: entry.uid, severity: 'error', neverFires: true, message, fix };
}

const firesByKeyAlone = (candidate: Candidate): boolean => !needsNoKey(candidate) && !candidate.entry.vectorized;

const noKeys: Check = (candidate, { t }) => {
  // An entry with no content either is a divider or a new entry, which `emptyContent` reports.
  if (!firesByKeyAlone(candidate) || candidate.entry.key.some(Boolean) || candidate.body.trim() === '') return;
  return neverFires('no-keys', candidate, t`It has no keys, so it never fires. Give it a key, or make it constant.`);
};

const neverActivates: Check = (candidate, { t }) => {
  if (blockedInEveryChat(candidate) !== 'decorator') return;
  const message = t`Its text starts with @@dont_activate, so it never fires.`;
  return { ...neverFires('never-activates', candidate, message), severity: 'note' };
};

const zeroProbability: Check = (candidate, { t }) => {
  const { entry, decorators } = candidate;
  if (chanceOf(candidate) > 0) return;
  if (decorators.probability !== undefined) {
    const fix = fixOf(t`Remove the decorator`, entry, { content: withoutDecorators(entry.content, 'probability') });
    return neverFires('zero-probability', candidate, t`Its @@probability is 0%, so it never fires.`, fix);
  }
  const message = Number.isNaN(entry.probability)
    ? t`It rolls for a probability that is missing, so it never fires.`
    : t`Its probability is 0%, so it never fires.`;
  return neverFires('zero-probability', candidate, message, fixOf(t`Set it to 100%`, entry, { probability: 100 }));
};

/** Whether a key could match even an empty text. */
function mayMatchNothing(key: string): boolean {
  const pattern = patternOf(key.trim());
  if (pattern) return requiredLiterals(pattern.source) === undefined;
  return mayHaveEffects(key) || /^\s+$/.test(key);
}

const scansNothing: Check = (candidate, context) => {
  const { entry } = candidate;
  const { t } = context;
  if (!firesByKeyAlone(candidate) || !entry.key.some(Boolean) || !context.scansNothing(candidate)) return;
  if (entry.key.some(mayMatchNothing)) return;
  const inheritsZero = context.scansNothing({ entry: { ...entry, depth: null }, decorators: {} });
  const message =
    ownScanDepth(candidate) === null
      ? t`It follows a scan depth of 0, so its keys are never looked for. Raise the book's depth, or the one in World Info.`
      : t`Its scan depth is 0, so its keys are never looked for.`;
  const fix = inheritsZero
    ? undefined
    : fixOf(t`Use the book's scan depth`, entry, {
        depth: null,
        ...(candidate.decorators.scan_depth === 0 && { content: withoutDecorators(entry.content, 'scan_depth') }),
      });
  return neverFires('scans-nothing', candidate, message, fix);
};

const awaitsRecursion: Check = (candidate, { book, settings, recurses, hasRecursiveDecorator, t }) => {
  const { entry } = candidate;
  if (entry.delayUntilRecursion === 0) return;
  const { recursive_scanning, recursion_limit } = book.label.settings;
  const stopWaiting = fixOf(t`Stop waiting for recursion`, entry, { delayUntilRecursion: 0 });
  const isReachedByDecorator = hasRecursiveDecorator && hasAllDecorators(entry);
  if ((recursive_scanning === false && !isReachedByDecorator) || recursion_limit === 0 || settings.maxPasses === 1) {
    const message = t`It waits for recursion, which never reaches this book, so it never fires.`;
    return neverFires('awaits-recursion', candidate, message, stopWaiting);
  }
  if (!recurses) {
    if (isReachedByDecorator) return;
    // Only a warning: a second delay level in any active book still causes a recursion pass.
    const message = t`It waits for recursion, which is off in your World Info settings.`;
    return { code: 'awaits-recursion', uid: entry.uid, severity: 'warning', message };
  }
  if (!excludesRecursion(candidate)) return;
  const message = t`It waits for recursion and is also Non-recursable, so it never fires.`;
  const fix = fixOf(t`Let recursion reach it`, entry, {
    excludeRecursion: false,
    ...(candidate.decorators.no_recursive_search && {
      content: withoutDecorators(entry.content, 'no_recursive_search'),
    }),
  });
  return neverFires('awaits-recursion', candidate, message, fix);
};

const emptyFilterKey: Check = (candidate, { t }) => {
  const { entry } = candidate;
  const filter = filterKeys(entry);
  if (!firesByKeyAlone(candidate) || !filter.includes('')) return;
  const kept = filter.filter(Boolean);
  const logic = entry.selectiveLogic;
  if (logic !== FILTER_LOGIC.all && (logic !== FILTER_LOGIC.any || kept.length > 0)) return;
  const message = t`Its filter asks for an empty key, which is never found, so it never fires.`;
  const fix = fixOf(t`Remove the empty key`, entry, { optional_filter: kept });
  return neverFires('empty-filter-key', candidate, message, fix);
};

const emptyContent: Check = (candidate, { t }) => {
  const { entry, body } = candidate;
  // An empty entry can still run a Quick Reply, and in a group it can be the deliberate "nothing happens" outcome.
  if (body.trim() !== '' || entry.automationId !== '' || entry.group.trim() !== '') return;
  // These decorators take something out of the prompt, and need no text for that.
  if (candidate.decorators.inject_replace || candidate.decorators.disable_ui_prompt) return;
  // RisuAI exports a folder as an empty entry with such a key.
  if (entry.key.some((key) => /^\W?folder:/.test(key))) return;
  const fires = !firesByKeyAlone(candidate) || entry.key.some(Boolean);
  return {
    code: 'empty-content',
    uid: entry.uid,
    severity: fires ? 'warning' : 'note',
    message: fires ? t`It has no text, so it adds nothing when it fires.` : t`It has no text and no keys.`,
    fix: fixOf(t`Switch it off`, entry, { enabled: false }),
  };
};

const unplaceable: Check = ({ entry, decorators }, { t }) => {
  const { uid } = entry;
  const destination = destinationOf(entry, decorators);
  if (destination?.to === 'nowhere') {
    const message = t`Its decorators send it to a part of RisuAI's prompt that SillyTavern does not have, so its text never reaches the prompt.`;
    return { code: 'no-position', uid, severity: 'error', message };
  }
  if (destination) return;
  const place = parsePosition(entry.insertion_position)?.place;
  if (place === undefined) {
    const message = t`SillyTavern does not know its position, so its text never reaches the prompt.`;
    const fix = fixOf(t`Put it before the character`, entry, { insertion_position: FIXED_POSITIONS.beforeCharacter });
    return { code: 'no-position', uid, severity: 'error', message, fix };
  }
  if (place !== 'outlet' || entry.outletName !== '') return;
  const message = t`It goes to an outlet with no name, so its text never reaches the prompt. Name the outlet, or choose another position.`;
  return { code: 'no-outlet-name', uid, severity: 'error', message };
};

const CHECKS = [
  noKeys,
  neverActivates,
  zeroProbability,
  scansNothing,
  awaitsRecursion,
  emptyFilterKey,
  emptyContent,
  unplaceable,
];

/** Finds settings that keep an entry's text out of every prompt. */
export function unreachableEntries(candidate: Candidate, context: CheckupContext): Finding[] {
  return CHECKS.flatMap((check) => check(candidate, context) ?? []);
}
