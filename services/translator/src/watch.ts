import { foldSpaces } from '@macaronic/subword';
import type { TextTranslation } from './translator.ts';

/** Below this, a few names or numbers that rightly stay as they are would look like copying. */
const LINES_TO_JUDGE = 10;
const LINES_TO_NAME = 10;

/** Names the first few lines of a kind and counts the rest, so that it stays small for any input. */
class Mentions {
  count = 0;
  private readonly first: string[] = [];

  add(mention: string): void {
    if (this.count++ < LINES_TO_NAME) this.first.push(mention);
  }

  after(lead: string): string[] {
    const unnamed = this.count - this.first.length;
    return this.count === 0 ? [] : [`${lead}: ${this.first.join(', ')}${unnamed > 0 ? ` and ${unnamed} more` : ''}.`];
  }
}

/** Notes what the user should know about a translated text. */
export class TranslationWatch {
  lines = 0;
  placeholders = 0;
  intact = 0;
  terms = 0;
  private copies = 0;
  private readonly split = new Mentions();
  private readonly damaged = new Mentions();
  private readonly missed = new Mentions();

  see(source: string, translation: TextTranslation): void {
    const { text, score } = translation;
    const line = String(++this.lines);
    this.placeholders += translation.placeholders;
    this.intact += translation.intact;
    this.terms += translation.terms;
    if (score !== 0 && text.toLowerCase() === foldSpaces(source).toLowerCase()) this.copies++;
    if (translation.split) this.split.add(line);
    if (translation.damaged) this.damaged.add(line);
    for (const term of translation.missedTerms) this.missed.add(`"${term}" in line ${line}`);
  }

  warnings(): string[] {
    const copying = this.lines >= LINES_TO_JUDGE && this.copies > this.lines / 2;
    const percent = Math.round((100 * this.copies) / this.lines);
    return [
      ...this.split.after('Lines too long for the model were translated in pieces'),
      ...this.damaged.after('Lines whose placeholders, tags or URLs did not come through intact'),
      ...this.missed.after(`Glossary terms that were missed (${this.missed.count} of ${this.terms})`),
      ...(copying ? [`The model copies its input: ${percent}% of the lines came back unchanged.`] : []),
    ];
  }
}
