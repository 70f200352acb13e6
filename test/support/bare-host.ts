import path from 'node:path';
import express, { type Router } from 'express';
import { ROUTE_PREFIX } from '../../shared/contract/route';
import { ACCOUNT_HEADER } from './plugin-client';

/** As much of SillyTavern as a plugin sees: its body parsers, and a signed-in account with a folder. */
export function bareHost(dataRoot: string, router: Router) {
  return express()
    .use(express.json({ limit: '500mb' }), express.urlencoded({ extended: true }))
    .use((request, _response, next) => {
      const root = path.join(dataRoot, request.get(ACCOUNT_HEADER) ?? 'default-user');
      Object.assign(request, { user: { directories: { root } } });
      next();
    })
    .use(ROUTE_PREFIX, router);
}
