import { mean, range, sum, times, uniq, upperFirst } from 'lodash-es';
import { calculate } from './calculate';
import type { TemplateScope } from './scope';

/** True and false are written as `1` and `0`, and a list or a dictionary as JSON. */
type TemplateFunction = (args: readonly string[], scope: TemplateScope) => unknown;

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function toText(value: unknown): string {
  if (typeof value === 'boolean') return value ? '1' : '0';
  // Two colons in a list would part the arguments of the tag around it.
  if (typeof value === 'object') return JSON.stringify(value).replaceAll('::', '\\u003A\\u003A');
  return String(value ?? null);
}

/** A list is written as JSON, or with `§` between its items. */
export function parseList(text = ''): string[] {
  const parsed = fromJson(text);
  if (!Array.isArray(parsed)) return text.split('§');
  return parsed.map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));
}

function elementOf(json: string, key: string): string {
  const value = Object.entries(fromJson(json) ?? {}).find(([name]) => name === key)?.[1] ?? null;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Several arguments, or the items of the only one. */
const itemsOf = (args: readonly string[]): readonly string[] => (args.length > 1 ? args : parseList(args[0]));
const numbersOf = (args: readonly string[]): number[] => itemsOf(args).map((item) => Number(item) || 0);

/** What `random` and `pick` choose among. In a single argument commas part them, unless a backslash comes first. */
export function choicesOf(args: readonly string[]): readonly string[] {
  const [only = ''] = args;
  if (args.length > 1 || Array.isArray(fromJson(only))) return itemsOf(args);
  return only.split(/(?<!\\),|:/).map((choice) => choice.replaceAll('\\,', ','));
}

const ofNumbers =
  (apply: (a: number, b: number) => number | boolean): TemplateFunction =>
  ([a, b]) =>
    apply(Number(a), Number(b));

function joined(items: readonly string[], separator: string, { spend }: TemplateScope): string {
  spend(items.length * separator.length);
  return items.join(separator);
}

const roll: TemplateFunction = ([notation = '1'], { random, spend }) => {
  const [first, second] = notation.toLowerCase().split('d');
  const [dice, sides] = second === undefined ? [1, Number(first)] : [Number(first || 1), Number(second || 6)];
  if (!(dice >= 1 && sides >= 1)) return Number.NaN;
  spend(dice);
  return sum(times(dice, () => Math.floor(random() * sides) + 1));
};

const numberRange: TemplateFunction = ([bounds], { spend }) => {
  const numbers = parseList(bounds).map(Number);
  const [start = 0, end = 0, step = 1] = numbers.length > 1 ? numbers : [0, ...numbers];
  if (!(step > 0 && end > start)) return [];
  spend(((end - start) / step) * 8);
  return range(start, end, step).map(String);
};

const nothing: TemplateFunction = () => '';

/** Each row has a function's names, with spaces between them. */
const byName = (rows: Readonly<Record<string, TemplateFunction>>): ReadonlyMap<string, TemplateFunction> =>
  new Map(Object.entries(rows).flatMap(([names, run]) => names.split(' ').map((name) => [name, run] as const)));

/** The tags of Character Card V3 that SillyTavern lacks, or reads under only one of its two macro engines. */
const V3_ROWS: Readonly<Record<string, TemplateFunction>> = {
  'comment hiddenkey': nothing,
  reverse: (args) => [...args.join(':')].reverse().join(''),
};

export const V3_FUNCTIONS = byName(V3_ROWS);

export const RISUAI_FUNCTIONS = byName({
  ...V3_ROWS,
  'blank none': nothing,
  'br newline': () => '\n',
  'bo ddecbo': () => '{{',
  'bc ddecbc': () => '}}',
  decbo: () => '{',
  decbc: () => '}',

  getvar: ([name = ''], { variable }) => variable('chat', name),
  getglobalvar: ([name = ''], { variable }) => variable('global', name),
  'tempvar gettempvar': ([name = ''], { temporary }) => temporary.get(name) ?? '',
  settempvar: ([name = '', value = ''], { temporary }) => {
    temporary.set(name, value);
    return '';
  },
  slot: ([name = ''], { slots }) => slots.get(name) ?? '',

  // RisuAI does not number the greeting, and a lorebook's text belongs to no message.
  'lastmessageid lastmessageindex': (_, { chatLength }) => Math.max(chatLength - 2, -1),
  chatindex: () => -1,
  'isfirstmsg isfirstmessage': () => false,

  equal: ([a, b]) => a === b,
  notequal: ([a, b]) => a !== b,
  greater: ofNumbers((a, b) => a > b),
  less: ofNumbers((a, b) => a < b),
  greaterequal: ofNumbers((a, b) => a >= b),
  lessequal: ofNumbers((a, b) => a <= b),
  and: ([a, b]) => a === '1' && b === '1',
  or: ([a, b]) => a === '1' || b === '1',
  not: ([a]) => a !== '1',
  all: (args) => itemsOf(args).every((item) => item === '1'),
  any: (args) => itemsOf(args).includes('1'),

  calc: ([expression = ''], scope) => calculate(expression, scope),
  round: ofNumbers(Math.round),
  floor: ofNumbers(Math.floor),
  ceil: ofNumbers(Math.ceil),
  abs: ofNumbers(Math.abs),
  pow: ofNumbers(Math.pow),
  remaind: ofNumbers((a, b) => a % b),
  min: (args) => numbersOf(args).reduce((a, b) => Math.min(a, b), Infinity),
  max: (args) => numbersOf(args).reduce((a, b) => Math.max(a, b), -Infinity),
  sum: (args) => sum(numbersOf(args)),
  average: (args) => mean(numbersOf(args)),
  'fixnum fixnumber': ([value, digits]) => Number(value).toFixed(Math.min(Math.abs(Number(digits)), 100)),
  tonumber: ([text = '']) => text.replace(/[^\d.\s]/g, ''),

  startswith: ([text = '', start = '']) => text.startsWith(start),
  endswith: ([text = '', end = '']) => text.endsWith(end),
  contains: ([text = '', part = '']) => text.includes(part),
  replace: ([text = '', from = '', to = ''], scope) => joined(text.split(from), to, scope),
  trim: ([text = '']) => text.trim(),
  length: ([text = '']) => text.length,
  lower: ([text = '']) => text.toLowerCase(),
  upper: ([text = '']) => text.toUpperCase(),
  capitalize: ([text]) => upperFirst(text),

  'makearray array a': (args) => args,
  split: ([text = '', separator = '']) => text.split(separator),
  join: ([list, separator = ','], scope) => joined(parseList(list), separator, scope),
  spread: ([list]) => parseList(list).join('::'),
  arraylength: ([list]) => parseList(list).length,
  arrayelement: ([list, index]) => parseList(list).at(Number(index)),
  arraypush: ([list, item]) => [...parseList(list), item],
  arraypop: ([list]) => parseList(list).slice(0, -1),
  arrayshift: ([list]) => parseList(list).slice(1),
  filter: ([list, kind]) => {
    const items = parseList(list).filter((item) => kind === 'unique' || item !== '');
    return kind === 'nonempty' ? items : uniq(items);
  },
  range: numberRange,
  'makedict dict d makeobject object o': (args) =>
    Object.fromEntries(args.flatMap((pair) => (pair.includes('=') ? [pair.split(/=(.*)/s, 2)] : []))),
  'dictelement objectelement element ele': ([json = '', ...keys], { spend }) => {
    spend(json.length * keys.length);
    return keys.reduce(elementOf, json);
  },

  random: (args, { random }) => {
    if (args.length === 0) return random();
    const choices = choicesOf(args);
    return choices[Math.floor(random() * choices.length)] ?? '';
  },
  randint: ([low, high], { random }) => Number(low) + Math.floor(random() * (Number(high) - Number(low) + 1)),
  'roll dice': roll,
});

/** RisuAI's names for what SillyTavern has a macro for. */
export const HOST_MACRO_FOR: ReadonlyMap<string, string> = new Map(
  Object.entries({
    bot: 'char',
    charpersona: 'personality',
    chardesc: 'description',
    userpersona: 'persona',
    exampledialogue: 'mesExamples',
    examplemessage: 'mesExamples',
    lastmessage: 'lastMessage',
    lastcharmessage: 'lastCharMessage',
    previouscharchat: 'lastCharMessage',
    lastusermessage: 'lastUserMessage',
    previoususerchat: 'lastUserMessage',
    maxcontext: 'maxPrompt',
  }),
);

/** RisuAI runs these in messages only. A lorebook has them to show the model what to write, so they stay as written. */
export const SENT_AS_WRITTEN: ReadonlySet<string> = new Set(['setvar', 'addvar', 'setdefaultvar']);
