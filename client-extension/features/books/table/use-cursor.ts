import { clamp } from 'lodash-es';
import { useRef, useState } from 'preact/hooks';

/** The index of the keyboard's current row. It follows its entry, and keeps its index if that entry is removed. */
export function useCursor(uids: readonly number[]) {
  const [uid, setUid] = useState<number>();
  const last = useRef(0);
  const found = uid === undefined ? 0 : uids.indexOf(uid);
  last.current = found === -1 ? clamp(last.current, 0, uids.length - 1) : found;
  return [last.current, setUid] as const;
}
