/** A semantic colour. Each has a CSS class `rf-tone-<name>`, which sets `--rf-tone`. */
export type Tone = 'neutral' | 'accent' | 'info' | 'success' | 'warning' | 'danger';
