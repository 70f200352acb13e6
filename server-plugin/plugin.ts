import type { Router } from 'express';
import { Accounts, type OpenAccount } from './accounts/accounts';
import { serve } from './http/serve';

/** Serves the library on the router. The returned function ends the event streams and closes the databases. */
export function mountPlugin(router: Router, openAccount: OpenAccount): () => Promise<void> {
  const accounts = new Accounts(openAccount);
  serve(router, accounts);
  return () => accounts.close();
}
