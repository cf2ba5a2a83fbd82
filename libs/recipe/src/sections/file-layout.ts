// The keys `format` and `columns` say how a file is read, where its ending and its header do not.
import type { Direction, InputFile } from '@macaronic/contracts';
import { FORMAT_NAMES } from '@macaronic/corpus';
import { z } from 'zod';
import { checkByLanguage, integer } from '../keys.ts';

export const layoutKeys = {
  format: z.enum(FORMAT_NAMES).describe("The file's format, if its ending does not tell it."),
  columns: z
    .record(z.string(), z.union([integer(1), z.string().min(1)]))
    .describe("For each language, the heading of its column in the file's table, or the column's number from 1."),
};

export type FileLayout = Partial<z.infer<z.ZodObject<typeof layoutKeys>>>;

/** Gives a file as a request holds it, with what the recipe states about it. */
export function withLayout(file: InputFile, { format = '', columns }: FileLayout, { from, to }: Direction): InputFile {
  return { ...file, format, columns: columns ? [String(columns[from]), String(columns[to])] : [] };
}

export function checkLayout(key: string, { columns }: FileLayout, languages: string[]): string | undefined {
  return columns && checkByLanguage(`${key}.columns`, columns, languages)?.replace('no file', 'no column');
}
