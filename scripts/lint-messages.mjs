// The part of `npm run lint` that keeps messages translatable. The compiler already refuses a string in a message's place.
import path from 'node:path';
import * as is from 'typescript/ast/is';
import { flatMapSourceFiles, nodesOf } from './source-files.mjs';

const PROSE = /[a-z]{2} [a-z]{2}/i;
const LOST = 'A message would show as “[object Object]” here. Put it in msg`…`, or call translated or inEnglish.';
const UNTRANSLATED = 'These words would stay English. Put msg before them.';

const isUntagged = (node) => is.isTemplateExpression(node) && !is.isTaggedTemplateExpression(node.parent);
const isCallOf = (name, node) => is.isCallExpression(node) && (node.expression.name ?? node.expression).text === name;
const spansOf = (template) => [...(template.templateSpans ?? [])];
const valuesOf = (template) => spansOf(template).map(({ expression }) => expression);

/** The expressions that `node` turns into text without the compiler's asking for a string. */
function stringifiedBy(node) {
  if (isUntagged(node)) return valuesOf(node);
  if (is.isBinaryExpression(node) && node.operatorToken.getText() === '+') return [node.left, node.right];
  if (is.isJsxExpression(node) && node.expression && !is.isJsxAttribute(node.parent)) return [node.expression];
  return isCallOf('join', node) && is.isPropertyAccessExpression(node.expression) ? [node.expression.expression] : [];
}

/** The expressions that `node` shows as they are. */
function shownVerbatimBy(node) {
  if (is.isTaggedTemplateExpression(node) && node.tag.text === 'msg') return valuesOf(node.template);
  return isCallOf('verbatim', node) ? [...node.arguments] : [];
}

function isProse(node) {
  if (is.isConditionalExpression(node)) return isProse(node.whenTrue) || isProse(node.whenFalse);
  if (is.isBinaryExpression(node)) return isProse(node.right);
  if (isUntagged(node))
    return [node.head, ...spansOf(node).map(({ literal }) => literal)].some(({ text }) => PROSE.test(text));
  return is.isStringLiteral(node) && PROSE.test(node.text);
}

function problemsIn(file, checker) {
  const nodes = nodesOf(file);
  const isMessage = (node) =>
    /^(readonly )?\(?([^<{]* \| )?(Translatable|MessageValue)\b/.test(
      checker.typeToString(checker.getTypeAtLocation(node)),
    );
  const lineOf = (node) => file.text.slice(0, node.end).split('\n').length;
  const report = (problem) => (node) => `${path.relative('.', file.fileName)}:${lineOf(node)}: ${problem}`;
  return [
    ...nodes.flatMap(stringifiedBy).filter(isMessage).map(report(LOST)),
    ...nodes.flatMap(shownVerbatimBy).filter(isProse).map(report(UNTRANSLATED)),
  ];
}

const problems = flatMapSourceFiles(problemsIn);
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
