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

/** Notes the chat's and the global variables. Call what it gives to put them back as they were. */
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

/** For a text that the host expands itself, or that is only being looked at: `{{setvar}}` and its kin leave no trace. */
export function withVariablesRestored<Result>(expand: () => Result): Result {
  const restore = snapshotVariables();
  try {
    return expand();
  } finally {
    restore();
  }
}

export function previewMacros(text: string): string {
  return mayHaveEffects(text) ? withVariablesRestored(() => expandMacros(text)) : expandMacros(text);
}
