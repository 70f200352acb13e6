import { useState } from 'preact/hooks';
import type { BookDiff, EntryDiff } from '../../../shared/contract/subjects/import-export-routes';
import type { EntryFields } from '../../../shared/lore/entry';
import { t } from '../../host/translate';
import { Badge } from '../../ui/display/badge';
import { TextDiff } from '../../ui/display/text-diff';
import { SETTING_NAMES } from '../../ui/wording/setting-names';

const KINDS = ['changed', 'added', 'removed'] as const;
type Kind = (typeof KINDS)[number];

const TONES = { changed: 'warning', added: 'success', removed: 'danger' } as const;

export function DiffCounts({ counts }: Pick<BookDiff, 'counts'>) {
  const labels = {
    changed: t`${counts.changed} changed`,
    added: t`${counts.added} added`,
    removed: t`${counts.removed} removed`,
  };
  return (
    <div class="rf-row">
      {KINDS.filter((kind) => counts[kind] > 0).map((kind) => (
        <Badge key={kind} tone={TONES[kind]}>
          {labels[kind]}
        </Badge>
      ))}
      <Badge>{t`${counts.unchanged} unchanged`}</Badge>
    </div>
  );
}

export function DiffView({ diff }: { diff: BookDiff }) {
  const unlisted = KINDS.reduce((sum, kind) => sum + diff.counts[kind] - diff[kind].length, 0);
  return (
    <>
      <DiffCounts counts={diff.counts} />
      <ul class="rf-list rf-import-list">
        {KINDS.flatMap((kind) =>
          diff[kind].map((entry) => <EntryRow key={kind + entry.uid} kind={kind} entry={entry} />),
        )}
        {unlisted > 0 && <li class="rf-hint">{t`And ${unlisted} more.`}</li>}
      </ul>
    </>
  );
}

function EntryRow({ kind, entry: { title, before, after } }: { kind: Kind; entry: EntryDiff }) {
  // Diffing texts is slow, so it waits until the row is expanded.
  const [expanded, setExpanded] = useState(false);
  const fields = Object.keys({ ...before, ...after }) as (keyof EntryFields)[];
  const labels = { changed: t`changed`, added: t`added`, removed: t`removed` };
  return (
    <li>
      <details onToggle={(event) => setExpanded(event.currentTarget.open)}>
        <summary>
          {title} <Badge tone={TONES[kind]}>{labels[kind]}</Badge>
        </summary>
        {expanded && <FieldDiffs {...{ fields, before, after }} />}
      </details>
    </li>
  );
}

type Values = Readonly<Partial<Record<keyof EntryFields, unknown>>>;

export function FieldDiffs({
  fields,
  before,
  after,
}: {
  fields: (keyof EntryFields)[];
  before: Values;
  after: Values;
}) {
  return (
    <>
      {fields.map((field) => (
        <div key={field} class="rf-import-field">
          <p class="rf-hint">{SETTING_NAMES[field]}</p>
          <TextDiff before={asText(before[field])} after={asText(after[field])} />
        </div>
      ))}
    </>
  );
}

function asText(value: unknown): string {
  if (Array.isArray(value)) return value.join(', ');
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}
