import { foldSpaces } from '@macaronic/subword';
import type { TranslatedLines } from '@macaronic/transformer';

/** Below this, a few names or numbers that rightly stay as they are would look like copying. */
const LINES_TO_JUDGE = 10;
const LINES_TO_NAME = 10;

/** Notes what the user should know about a translated text. */
export class TranslationWatch {
  lines = 0;
  private copies = 0;
  private readonly splitLines: number[] = [];

  see(sources: readonly string[], { lines, split }: TranslatedLines): void {
    const isCopy = (line: string, index: number): boolean =>
      line !== '' && line.toLowerCase() === foldSpaces(sources[index]).toLowerCase();
    this.splitLines.push(...split.map((index) => this.lines + index + 1));
    this.copies += lines.filter(isCopy).length;
    this.lines += lines.length;
  }

  warnings(): string[] {
    const warnings: string[] = [];
    if (this.splitLines.length > 0) {
      const unnamed = this.splitLines.length - LINES_TO_NAME;
      const named = this.splitLines.slice(0, LINES_TO_NAME).join(', ') + (unnamed > 0 ? ` and ${unnamed} more` : '');
      warnings.push(`Lines too long for the model were translated in pieces: ${named}.`);
    }
    if (this.lines >= LINES_TO_JUDGE && this.copies > this.lines / 2) {
      const percent = Math.round((100 * this.copies) / this.lines);
      warnings.push(`The model copies its input: ${percent}% of the lines came back unchanged.`);
    }
    return warnings;
  }
}
