/** The longest usual system setting for the gap between the clicks of a double click. */
const DOUBLE_CLICK_MS = 600;
const DOUBLE_TAP_PIXELS = 24;

/** Shared by all buttons, because the first click can put another one under the pointer. */
let lastPress = { timeStamp: Number.NEGATIVE_INFINITY, clientX: 0, clientY: 0 };

/**
 * Whether a click is the second of a double click or a double tap. An action often finishes between the two, so a busy
 * state cannot catch it.
 */
export function isSecondClick(event: MouseEvent): boolean {
  const { detail, timeStamp, clientX, clientY } = event;
  // Some browsers count every tap as a first click.
  const tapsAgain =
    (event as PointerEvent).pointerType === 'touch' &&
    Math.hypot(clientX - lastPress.clientX, clientY - lastPress.clientY) < DOUBLE_TAP_PIXELS;
  if (detail === 2 || ((detail > 2 || tapsAgain) && timeStamp - lastPress.timeStamp < DOUBLE_CLICK_MS)) return true;
  lastPress = { timeStamp, clientX, clientY };
  return false;
}
