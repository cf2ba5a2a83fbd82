import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { renderModelCard } from './model-card.ts';

const model = { languages: ['en', 'ast'], directions: [{ from: 'en', to: 'ast' }] };

test("a card keeps the user's words as text, and warns of a model that does not beat its source", () => {
  const markup = '# <img src=x> [a](b)\n---';
  const scores = [{ to: 'ast', set: 'test', sentences: 9, bleu: 19, chrf: 61, untranslated: { bleu: 20, chrf: 55 } }];
  const card = renderModelCard(model, { card: { licence: markup, files: [markup], pairs: 1, sentences: {}, scores } });
  expect(card).toMatch(/license: other.*# English to Asturian.*Not fit for use/s);
  const tree = JSON.stringify(fromMarkdown(card));
  expect(tree).not.toMatch(/"type":"(html|link|image)"/);
  expect(tree.split('# <img src=x> [a](b) ---')).toHaveLength(3);
});

test('a model of the first release gets a card that says what is not known', () => {
  expect(renderModelCard(model, {})).toMatch(/did not record its data.*no recorded score.*no licence/s);
});
