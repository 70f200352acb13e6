import type { Router } from 'express';
import { Accounts } from './accounts/accounts';
import type { Driver } from './drivers/driver';
import { serve } from './http/serve';

/** Serves the library on the router. The returned function ends the event streams and closes the databases. */
export function mountPlugin(router: Router, driver: Driver): () => void {
  const accounts = new Accounts(driver);
  serve(router, accounts);
  return () => accounts.close();
}
