import type { Serve } from '../routes/serve';

export function serveFragments(_serve: Serve): void {}
