/**
 * Tracks text selection in the chat, and returns a function that gives the text last selected in a message. It has to
 * be remembered, because the tap that opens a message's buttons clears the selection.
 */
export function trackSelection(signal: AbortSignal): (messageId: number) => string {
  let last: { message: Element; text: string } | undefined;
  const remember = () => {
    const selection = document.getSelection();
    const message = selection?.anchorNode?.parentElement?.closest('#chat .mes_text')?.closest('.mes');
    if (message) last = { message, text: String(selection).trim() };
  };
  document.addEventListener('selectionchange', remember, { signal });
  return (messageId) =>
    last?.message.isConnected && last.message.getAttribute('mesid') === String(messageId) ? last.text : '';
}
