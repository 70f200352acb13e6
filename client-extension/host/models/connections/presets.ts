import { context } from '../../context';
import type { Fields } from './connection';

interface Host {
  getPresetManager(kind: string): { getCompletionPresetByName(name: string): Fields | undefined } | undefined;
}

/** The preset or instruct template that a profile names, or `undefined` if it names none or that one is gone. */
export function presetNamed(kind: 'openai' | 'textgenerationwebui' | 'instruct', name: string | undefined) {
  return name ? context<Host>().getPresetManager(kind)?.getCompletionPresetByName(name) : undefined;
}
