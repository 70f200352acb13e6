export type Backend = object;

export function connectBackend(_signal: AbortSignal): Backend {
  return {};
}
