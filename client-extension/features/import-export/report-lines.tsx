import type { TranslatableLists } from '../../../shared/contract/subjects/import-export-routes';
import { translated } from '../../../shared/errors/message';
import './import-export.css';

/** A longer list starts collapsed. */
const MAX_EXPANDED_LINES = 3;

/** One of a report's lists in the user's language, or in English if an older plugin made it. */
export function reportLines<List extends string>(
  report: TranslatableLists<NoInfer<List>> & Readonly<Record<NoInfer<List>, readonly string[]>>,
  list: List,
): readonly string[] {
  return report.translatable?.[list].map(translated) ?? report[list];
}

export function SentenceList({ lines }: { lines: readonly string[] }) {
  return (
    <ul class="rf-import-warnings rf-hint">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

export function ReportLines({ summary, lines }: { summary: string; lines: readonly string[] }) {
  if (lines.length === 0) return null;
  return (
    <details open={lines.length <= MAX_EXPANDED_LINES}>
      <summary>{summary}</summary>
      <SentenceList lines={lines} />
    </details>
  );
}
