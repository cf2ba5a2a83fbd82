import { badInput } from '@macaronic/contracts';
import { allLines, readLines } from '@macaronic/corpus';
import {
  BLEU_TOKENIZERS,
  evaluate,
  MAX_WORD_ORDER,
  type BleuTokenizerName,
  type Evaluation,
  type Measurement,
} from '@macaronic/metrics';
import { Command, Option } from 'commander';
import { openFile } from '../files.ts';
import { display } from '../progress.ts';

interface ScoreOptions {
  readonly ref: string[];
  readonly baseline?: string;
  readonly tokenize: BleuTokenizerName;
  readonly lowercase: boolean;
  readonly chrfWordOrder: string;
  readonly confidence: boolean;
  readonly json: boolean;
}

export const scoreCommand: Command = new Command('score')
  .description('score translations by BLEU and chrF, as sacreBLEU does')
  .argument('<hypotheses>', 'the translations, one a line; - is standard input')
  .requiredOption('--ref <files...>', 'one or more files of reference translations')
  .option('--baseline <file>', "another system's translations, to test whether the difference is significant")
  .addOption(
    new Option('--tokenize <name>', 'how BLEU splits words').choices(Object.keys(BLEU_TOKENIZERS)).default('13a'),
  )
  .option('--lowercase', 'ignore letter case, in both scores', false)
  .addOption(
    new Option('--chrf-word-order <n>', 'count word n-grams up to this length in chrF; 2 is chrF++')
      .choices(Array.from({ length: MAX_WORD_ORDER + 1 }, (_, order) => String(order)))
      .default('0'),
  )
  .option('--confidence', 'add 95% confidence intervals', false)
  .option('--json', 'print JSON, with scores in full', false)
  .addHelpText('after', '\nExample:\n  macaronic score ours.de --ref test.de --baseline theirs.de')
  .action(async (path: string, options: ScoreOptions) => {
    const hypotheses = await readFile(path);
    const readAligned = async (other: string): Promise<string[]> => {
      const lines = await readFile(other);
      if (lines.length === hypotheses.length) return lines;
      throw badInput(
        `${path} has ${hypotheses.length} lines, but ${other} has ${lines.length}. ` +
          'They must match line for line: look for a missing, split or extra blank line.',
      );
    };
    const references = await Promise.all(options.ref.map(readAligned));
    const baseline = options.baseline === undefined ? undefined : await readAligned(options.baseline);
    const { tokenize, lowercase, confidence } = options;
    const chrfWordOrder = Number(options.chrfWordOrder);
    const scoring = { tokenizer: BLEU_TOKENIZERS[tokenize], lowercase, chrfWordOrder, confidence };
    const evaluation = evaluate({ hypotheses, references, baseline }, scoring);
    const warnings = [...evaluation.warnings, ...accentWarnings(hypotheses, references.flat())];
    warnings.forEach(display.warn);
    console.log(options.json ? asJson({ ...evaluation, warnings }) : asText(evaluation, chrfWordOrder));
  });

async function readFile(path: string): Promise<string[]> {
  const lines = await allLines(readLines(openFile(path), path));
  if (lines.length === 0) throw badInput(`${path} is empty, so there is nothing to score.`);
  return lines;
}

/** Normalising would part our scores from sacreBLEU's, so a mismatch is only pointed out. */
function accentWarnings(hypotheses: string[], references: string[]): string[] {
  const [ours, theirs] = [hypotheses, references].map(
    (lines) => lines.filter((line) => line !== line.normalize()).length / lines.length,
  );
  if (Math.abs(ours - theirs) < 0.1) return [];
  return [
    `The ${ours > theirs ? 'translations' : 'references'} spell accents as separate marks, so words that look the ` +
      'same do not match. Convert the files to Unicode NFC.',
  ];
}

function asText({ bleu, chrf }: Evaluation, wordOrder: number): string {
  const describe = (name: string, { score, signature, interval, baselineScore, pValue }: Measurement): string => {
    const comparison =
      baselineScore === undefined ? '' : `  (baseline ${baselineScore.toFixed(2)}, p = ${pValue!.toFixed(3)})`;
    const range = interval ? `  [${interval.low.toFixed(2)}, ${interval.high.toFixed(2)}]` : '';
    return `${name} ${score.toFixed(2)}${range}${comparison}  ${signature}`;
  };
  return `${describe('BLEU', bleu)}\n${describe(`chrF${'+'.repeat(wordOrder)}`, chrf)}`;
}

function asJson({ bleu, chrf, warnings }: Evaluation): string {
  const both = <Key extends keyof Measurement>(key: Key): Record<string, Measurement[Key]> => ({
    bleu: bleu[key],
    chrf: chrf[key],
  });
  const comparison = bleu.pValue === undefined ? {} : { baseline: both('baselineScore'), pValues: both('pValue') };
  const intervals = bleu.interval && both('interval');
  return JSON.stringify(
    { ...both('score'), intervals, ...comparison, signatures: both('signature'), warnings },
    null,
    2,
  );
}
