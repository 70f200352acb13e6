import { mayHaveEffects, mayHoldMacro } from '../../../shared/engine/macros';
import { context } from '../context';

type Variables = Record<string, unknown>;

interface Macros {
  substituteParams(text: string): string;
  readonly chatMetadata: { variables?: Variables };
  readonly extensionSettings: { variables?: { global?: Variables } };
}

export function expandMacros(text: string): string {
  return mayHoldMacro(text) ? context<Macros>().substituteParams(text) : text;
}

/** Copies the chat's variables and the global ones. Returns a function that restores them. */
export function snapshotVariables(): () => void {
  const { chatMetadata, extensionSettings } = context<Macros>();
  const local = chatMetadata.variables && { ...chatMetadata.variables };
  const global = { ...extensionSettings.variables?.global };
  return () => {
    if (local) chatMetadata.variables = local;
    else delete chatMetadata.variables;
    if (extensionSettings.variables) extensionSettings.variables.global = global;
  };
}

/**
 * Runs `expand`, then undoes what macros such as `{{setvar}}` did to variables. For text that is only previewed, or
 * that SillyTavern will expand again itself.
 */
export function withVariablesRestored<Result>(expand: () => Result): Result {
  const restore = snapshotVariables();
  try {
    return expand();
  } finally {
    restore();
  }
}

/** Expands macros without changing any variable. */
export function previewMacros(text: string): string {
  return mayHaveEffects(text) ? withVariablesRestored(() => expandMacros(text)) : expandMacros(text);
}
