import type { ComponentChildren } from 'preact';
import type { Tone } from '../theme/tone';
import './badge.css';

export function Badge(props: { tone?: Tone; title?: string; children: ComponentChildren }) {
  return (
    <span class={`rf-badge rf-tone-${props.tone ?? 'neutral'}`} title={props.title}>
      {props.children}
    </span>
  );
}
