import { hostModule } from '../context';

/** Copies text with SillyTavern's function, which also works over plain HTTP, without `navigator.clipboard`. */
export async function copyText(text: string): Promise<void> {
  const host = await hostModule<{ copyText(text: string): Promise<void> | undefined }>('/scripts/utils.js');
  await host.copyText(text);
}
