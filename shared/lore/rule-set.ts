export const RULE_SETS = ['sillytavern', 'roleforge'] as const;
export type RuleSet = (typeof RULE_SETS)[number];
