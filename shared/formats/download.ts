/** A file for the user to save, such as an exported book. */
export interface Download {
  readonly filename: string;
  readonly contentType: string;
  readonly bytes: Uint8Array;
}
