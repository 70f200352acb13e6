import { intersection } from 'lodash-es';
import { sentencesOf } from './sentences';
import { kindOf, type Subject, subjectsIn } from './subjects';

/** The map shows nothing of an answer but names and labels, so the label says who wrote it. */
const RELATION = 'named with (script)';

/** Lists a text's names, and relates those that share a paragraph. */
export async function chartNames(text: string): Promise<string> {
  const subjects = await subjectsIn(sentencesOf(text));
  const paragraphs = text.split('\n').map((paragraph) => sentencesOf(paragraph));
  const paragraphsOf = ({ sentences }: Subject) => paragraphs.filter((all) => intersection(all, sentences).length > 0);
  const relations = subjects.flatMap((one, at) =>
    subjects
      .slice(at + 1)
      .filter((other) => intersection(paragraphsOf(one), paragraphsOf(other)).length > 0)
      .map((other) => ({ from: one.name, label: RELATION, to: other.name })),
  );
  return JSON.stringify({ entities: subjects.map((one) => ({ name: one.name, type: kindOf(one) })), relations });
}
