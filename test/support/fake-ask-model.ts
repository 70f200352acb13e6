// Stands in for `host/models/ask-model`: a model is connected, and the test gives its answers.
import { vi } from 'vitest';

export const askModel = vi.fn();
export const modelLimits = async () => ({ contextTokens: 8192 });
export const whyNoModel = () => undefined;
