import type { SourceMessage } from '../../../shared/story/change';
import { t } from '../../host/translate';
import './story.css';

export function originOf(source: SourceMessage | null): string {
  return source ? t`Message ${source.messageId} of “${source.chatName}”` : t`Written on request`;
}

/** Names the message that a scene or change came from, and expands to quote its start. */
export function SourceQuote({ source, unfolded }: { source: SourceMessage | null; unfolded?: boolean }) {
  if (!source) return <p class="rf-hint">{originOf(source)}</p>;
  return (
    <details class="rf-story-source rf-hint" open={unfolded}>
      <summary>{originOf(source)}</summary>
      <blockquote>
        <strong>{source.speaker}:</strong> {source.excerpt}
      </blockquote>
    </details>
  );
}
