import type { Serve } from '../routes/serve';

export function serveStory(_serve: Serve): void {}
