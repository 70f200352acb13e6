/**
 * Draws a line under these messages, and returns a function that removes it. It uses a style sheet, because SillyTavern
 * recreates message elements at any time.
 */
export function drawDividersUnder(messageIds: readonly number[]): () => void {
  const style = document.createElement('style');
  const messages = messageIds.map((id) => `[mesid="${id}"]`).join();
  style.textContent = `#chat .mes:is(${messages}) { border-bottom: 3px double var(--SmartThemeQuoteColor); }`;
  document.head.append(style);
  return () => style.remove();
}
