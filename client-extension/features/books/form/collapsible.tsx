import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../../ui/display/icon';
import './collapsible.css';

export interface FoldProps {
  readonly title: string;
  /** Tells what is inside. */
  readonly note?: string;
  readonly startsOpen?: boolean;
  readonly children: ComponentChildren;
}

/** A folded section, whose content is drawn only while it is open. */
export function Fold({ title, note, startsOpen = false, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details class="rf-fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="fa-chevron-right" />
        <strong>{title}</strong>
        <span class="rf-hint rf-truncate rf-grow">{note}</span>
      </summary>
      {open && <div class="rf-stack">{children}</div>}
    </details>
  );
}
