import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { type Difference, differingFields } from '../../../../shared/copies/compare';
import { FieldDiffs } from '../diff-view';

/** One entry, which opens to show how the library's version differs from the other. */
export function DifferenceRow({ difference, children }: { difference: Difference; children?: ComponentChildren }) {
  const [expanded, setExpanded] = useState(false);
  const { title, ours, theirs } = difference;
  return (
    <details onToggle={(event) => setExpanded(event.currentTarget.open)}>
      <summary>
        {title} {children}
      </summary>
      {expanded && (
        <FieldDiffs fields={differingFields(difference)} before={theirs?.fields ?? {}} after={ours?.fields ?? {}} />
      )}
    </details>
  );
}
