import type { Router } from 'express';
import { serveFragments } from './archive/routes';
import type { Driver } from './db/driver';
import { Accounts } from './host/accounts';
import { serveBooks } from './routes/books';
import { serveCheckup } from './routes/checkup';
import { serveEntries } from './routes/entries';
import { serveEvents } from './routes/events';
import { serveLibrary } from './routes/library';
import { refuseTheRest } from './routes/refusals';
import { serveSafekeeping } from './routes/safekeeping';
import { createServe } from './routes/serve';
import { serveTransfer } from './routes/transfer';
import { serveWorlds } from './routes/worlds';
import { serveStory } from './story/routes';

/** Puts every route on the router. The function that it returns ends the event streams and closes the databases. */
export function mountPlugin(router: Router, driver: Driver): () => void {
  const accounts = new Accounts(driver);
  const serve = createServe(router, accounts);
  serveLibrary(serve, driver);
  serveEvents(serve);
  serveBooks(serve);
  serveEntries(serve);
  serveCheckup(serve);
  serveWorlds(serve);
  serveTransfer(serve);
  serveSafekeeping(serve);
  serveFragments(serve);
  serveStory(serve);
  refuseTheRest(router);
  return () => accounts.close();
}
