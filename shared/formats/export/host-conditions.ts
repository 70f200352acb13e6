// Writes a RisuAI condition as one for SillyTavern's `{{if}}`, which takes '', `0` and `false` for false.
import type { TemplateBlock } from '../../engine/templates/parse';
import { isTrue } from '../../engine/templates/scope';

/** The text of SillyTavern's condition, or `undefined` if it has none for this. */
type Test = string | undefined;

const both = (a: Test, b: Test): Test => a && b && `{{if::${a}::${b}}}`;
const either = (a: Test, b: Test): Test => a && b && `{{if::${a}::1}}{{if::${b}::1}}`;
const not = (a: Test): Test => a && `{{if::!${a}::1}}`;

/** Splits at each `::` that is not inside a tag. */
function splitArguments(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const piece of text.split(/(\{\{|\}\}|::)/)) {
    depth += Number(piece === '{{') - Number(piece === '}}');
    if (piece === '::' && depth === 0) parts.push('');
    else parts[parts.length - 1] += piece;
  }
  return parts;
}

/** `.name` for a chat variable and `$name` for a global one. SillyTavern's shorthand takes only Latin names. */
function variableIn(operand: string): string | undefined {
  const [, global, name] = /^\{\{get(global)?var::([a-z](?:[\w-]*\w)?)\}\}$/i.exec(operand) ?? [];
  return name && `${global ? '$' : '.'}${name}`;
}

const isSet = (variable: string): string => `{{has${variable[0] === '$' ? 'global' : ''}var::${variable.slice(1)}}}`;

function equals(left: string, right: string): Test {
  const [variable, value] = variableIn(left) ? [variableIn(left), right] : [variableIn(right), left];
  if (!variable || !/^[^{}\s](?:[^{}\n]*[^{}\s])?$/.test(value)) return undefined;
  // RisuAI reads a variable that is not set as `null`.
  return value === 'null' ? not(isSet(variable)) : `{{${variable}==${value}}}`;
}

const NUMBER = /^-?\d+(?:\.\d+)?$/;

/** SillyTavern compares a variable that is not set as 0, and so does `{{? …}}`. To RisuAI's other tags it is no number. */
function compares(left: string, operator: string, right: string, unset: 'zero' | 'no-number' = 'no-number'): Test {
  const variable = variableIn(left);
  if (!variable || !NUMBER.test(right)) return undefined;
  const test = `{{${variable}${operator}${right}}}`;
  return unset === 'zero' ? test : both(isSet(variable), test);
}

function calculation(expression: string): Test {
  const spelledOut = expression.replace(/\s/g, '').replace(/^\$(\w+)/, '{{getvar::$1}}');
  const [, left = '', operator = '', right = ''] = /^([^<>=!]+)([<>]=?|==?|!=)([^<>=!]+)$/.exec(spelledOut) ?? [];
  if (/^[<>]/.test(operator)) return compares(left, operator, right, 'zero');
  const isEqual = both(compares(left, '>=', right, 'zero'), compares(left, '<=', right, 'zero'));
  return operator === '!=' ? not(isEqual) : isEqual;
}

const FUNCTIONS = new Map<string, (a: string, b: string) => Test>([
  ['equal', equals],
  ['notequal', (a, b) => not(equals(a, b))],
  ['greater', (a, b) => compares(a, '>', b)],
  ['less', (a, b) => compares(a, '<', b)],
  ['greaterequal', (a, b) => compares(a, '>=', b)],
  ['lessequal', (a, b) => compares(a, '<=', b)],
  ['and', (a, b) => both(holds(a), holds(b))],
  ['or', (a, b) => either(holds(a), holds(b))],
  ['not', (a) => not(holds(a))],
]);

/** Whether an operand is `1` or `true`. */
function holds(operand: string): Test {
  if (!operand.includes('{{')) return isTrue(operand) ? '1' : '0';
  if (variableIn(operand)) return either(equals(operand, '1'), equals(operand, 'true'));
  if (!operand.startsWith('{{') || !operand.endsWith('}}')) return undefined;
  if (operand.startsWith('{{? ')) return calculation(operand.slice(4, -2));
  const [name = '', a = '', b = ''] = splitArguments(operand.slice(2, -2));
  return FUNCTIONS.get(name.toLowerCase().replace(/[\s_-]/g, ''))?.(a, b);
}

const chatVariable = (name: string) => `{{getvar::${name}}}`;
const toggle = (name: string) => `{{getglobalvar::toggle_${name}}}`;

/** The operators of `#when`, each as the tag that means the same. */
const INFIXES = new Map<string, (left: string, right: string) => string>([
  ...Object.entries({
    and: 'and',
    or: 'or',
    is: 'equal',
    isnot: 'notequal',
    '>': 'greater',
    '<': 'less',
    '>=': 'greaterequal',
    '<=': 'lessequal',
  }).map(([operator, name]) => [operator, (left: string, right: string) => `{{${name}::${left}::${right}}}`] as const),
  ['vis', (name, value) => `{{equal::${chatVariable(name)}::${value}}}`],
  ['visnot', (name, value) => `{{notequal::${chatVariable(name)}::${value}}}`],
  ['tis', (name, value) => `{{equal::${toggle(name)}::${value}}}`],
  ['tisnot', (name, value) => `{{notequal::${toggle(name)}::${value}}}`],
]);
const PREFIXES = new Map<string, (value: string) => string>([
  ['not', (value) => `{{not::${value}}}`],
  ['var', chatVariable],
  ['toggle', toggle],
]);

/** A longer opening tag is not translated, which bounds the recursion over it. */
const MAX_CONDITION_LENGTH = 1000;

export function hostCondition({ head }: TemplateBlock): Test {
  const inner = head.written.slice(2, -2);
  if (inner.length > MAX_CONDITION_LENGTH) return undefined;
  if (!inner.startsWith('#when::')) return holds(inner.slice(inner.indexOf(' ') + 1));
  const words = splitArguments(inner).slice(1);
  let value = words.pop() ?? '';
  for (let operator = words.pop(); operator !== undefined; operator = words.pop()) {
    value = INFIXES.get(operator)?.(words.pop() ?? '', value) ?? PREFIXES.get(operator)?.(value) ?? value;
  }
  return holds(value);
}
