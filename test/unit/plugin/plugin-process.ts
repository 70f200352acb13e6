// Runs a built plugin in a process of its own, and prints the port. Arguments: the bundle and the data folder.
import { pathToFileURL } from 'node:url';
import express from 'express';
import { bareHost } from '../../support/bare-host';

const [bundle, dataRoot] = process.argv.slice(2);

import(pathToFileURL(bundle).href).then(async (plugin) => {
  const router = express.Router();
  await plugin.init(router);
  process.on('SIGTERM', () => plugin.exit().then(() => process.exit()));
  const server = bareHost(dataRoot, router).listen(0, '127.0.0.1', () => console.log(server.address().port));
});
