import { type PendingActivation, recursionTextOf } from '../activation';
import { destinationOf } from '../decorators/destination';
import type { Candidate } from '../indexed-book';
import type { ScanContext } from '../scan-context';
import { renderTemplate, type TemplatePorts, withoutCommentTags } from './render';

type RenderedEntry = Pick<PendingActivation, 'text' | 'scannedText' | 'hiddenKeys' | 'falseConditions' | 'withheld'>;

/**
 * An entry's text with RisuAI's or V3's syntax worked out, if it behaves as there. RisuAI's recursion reads the text as
 * it is written, so the text under a false condition still triggers other entries.
 */
export function renderEntry({ entry, decorators }: Candidate, text: string, ports: TemplatePorts): RenderedEntry {
  const { behavesAs } = entry;
  const hasNoPlace = destinationOf(entry, decorators)?.to === 'nowhere';
  if (behavesAs !== 'risuai' && behavesAs !== 'v3')
    return hasNoPlace ? { text: '', withheld: 'no-counterpart' } : { text };
  const rendered = renderTemplate(text, behavesAs, ports);
  return {
    text: rendered?.text.trim() && !hasNoPlace ? rendered.text : '',
    ...(behavesAs === 'risuai' ? { scannedText: withoutCommentTags(text) } : { hiddenKeys: rendered?.hiddenKeys }),
    falseConditions: rendered?.falseConditions.length ? rendered.falseConditions : undefined,
    withheld: hasNoPlace ? 'no-counterpart' : rendered ? undefined : 'too-much-work',
  };
}

const portsOf = ({ input, ports }: ScanContext): TemplatePorts => ({ ...ports, chatLength: input.chat.length });

/** Runs before the budget is charged, so that it pays only for what is sent. */
export function applyTemplates(activations: readonly PendingActivation[], context: ScanContext): void {
  const ports = portsOf(context);
  for (const activation of activations)
    Object.assign(activation, renderEntry(activation.candidate, activation.text, ports));
}

/** The text in which an entry would trigger others, if it were active. */
export function recursionTextFor(candidate: Candidate, context: ScanContext): string {
  const rendered = renderEntry(candidate, candidate.body, portsOf(context));
  return recursionTextOf({ ...rendered, text: context.ports.expandMacros(rendered.text) });
}
