import { clamp } from 'lodash-es';
import { useRef, useState } from 'preact/hooks';

/** The row that the keyboard is on. It follows its entry, and stays in place when that entry goes. */
export function useCursor(uids: readonly number[]) {
  const [uid, setUid] = useState<number>();
  const last = useRef(0);
  const found = uid === undefined ? 0 : uids.indexOf(uid);
  last.current = found === -1 ? clamp(last.current, 0, uids.length - 1) : found;
  return [last.current, setUid] as const;
}
