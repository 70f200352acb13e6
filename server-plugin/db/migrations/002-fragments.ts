import type { Database } from '../database';

export function up(_db: Database): void {}
