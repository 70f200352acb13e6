import { uniqueId } from 'lodash-es';
import { useState } from 'preact/hooks';

/** An id that is unique on the page. Preact's `useId` starts again in each root, and every dialog is one. */
export function useElementId(): string {
  return useState(() => uniqueId('rf-'))[0];
}
