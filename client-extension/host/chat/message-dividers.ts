/** Draws a rule under these messages. A style sheet does it, since the host makes their elements anew at will. */
export function drawDividersUnder(messageIds: readonly number[]): () => void {
  const style = document.createElement('style');
  const messages = messageIds.map((id) => `[mesid="${id}"]`).join();
  style.textContent = `#chat .mes:is(${messages}) { border-bottom: 3px double var(--SmartThemeQuoteColor); }`;
  document.head.append(style);
  return () => style.remove();
}
