/** Records an error that is a bug, or that no caller is waiting for. `doing` completes "Failed while". */
export type Log = (doing: string, error: unknown) => void;
