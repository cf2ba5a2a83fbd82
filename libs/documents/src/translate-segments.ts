import type { Segment, Translate } from './draft.ts';

/** Translates each distinct text once. A segment that cannot take its translation keeps its source, and is flagged. */
export async function translateSegments(segments: readonly Segment[], translate: Translate): Promise<void> {
  const wanted = segments.filter(({ text }) => /\p{L}/u.test(text));
  const texts = [...new Set(wanted.map(({ text }) => text))];
  const translations = await translate(texts);
  const byText = new Map(texts.map((text, index) => [text, translations[index]]));
  for (const segment of wanted) {
    const translation = byText.get(segment.text)!;
    segment.translated = segment.accepts(translation.text)
      ? translation
      : { text: segment.text, confidence: 0, flags: ['placeholder', 'copy'], origin: 'model' };
  }
}
