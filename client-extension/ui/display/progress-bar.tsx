import type { Tone } from '../theme/tone';
import './progress-bar.css';

export interface ProgressBarProps {
  /** The bar's name for screen readers. */
  readonly label: string;
  /** Omit it for an indeterminate bar. */
  readonly value?: number;
  /** Defaults to 1. */
  readonly max?: number;
  readonly tone?: Tone;
}

export function ProgressBar({ label, value, max = 1, tone = 'accent' }: ProgressBarProps) {
  const percent = value === undefined ? undefined : Math.min(100, Math.floor((100 * value) / (max || 1)));
  return (
    <div class={`rf-progress rf-tone-${tone}`} role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={percent === undefined ? undefined : { width: `${percent}%` }} />
    </div>
  );
}
