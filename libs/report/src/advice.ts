// What to do next, with the line to type.
import { nameLanguage } from '@macaronic/contracts';
import { endOf } from './computing.ts';
import { html, note, section, type Content } from './markup.ts';
import type { ReportData, Results } from './results.ts';
import { verdictOf } from './verdict.ts';

const NEXT_EFFORT: Record<string, string | undefined> = { draft: 'standard', standard: 'thorough' };
const DROPOUT = { step: 0.1, most: 0.4 };

interface Advice {
  readonly title: string;
  readonly why: string;
  /** A whole command, or an option to add to that of this run. */
  readonly line: string;
}

export function adviceSection(results: Results, { training, failure }: ReportData): Content {
  if (failure) return false;
  const items = [...forABetterModel(results, training), ...FOR_THE_WORK].map(
    ({ title, why, line }) => html`<li><b>${title}.</b> ${why}<br /><code>${line}</code></li>`,
  );
  return section(
    'What to do next',
    html`<ol id="advice">
      ${items}
    </ol>`,
    note('Add a line that starts with --set to the command of this run. Only what it changes is computed again.'),
  );
}

function forABetterModel(results: Results, training: ReportData['training']): Advice[] {
  const [main] = results.systems;
  const { effort, steps, hasOwnSteps, dropout, withoutText } = training;
  const end = main.finetune && endOf(main.finetune);
  const higher = hasOwnSteps ? undefined : NEXT_EFFORT[effort];
  const advice: (Advice | false)[] = [
    end !== 'overfitted' && {
      title: 'Train for longer',
      why:
        (end === 'still improving' ? 'The model was still improving when it stopped. ' : '') +
        (higher ? 'This takes three to four times as long.' : 'This doubles the time of fine-tuning.'),
      line: higher ? `--set effort=${higher}` : `--set finetune.steps=${2 * steps}`,
    },
    end === 'overfitted' &&
      dropout < DROPOUT.most && {
        title: 'Keep it from learning by heart',
        why: 'It overfitted its pairs. More pairs would help most, and more dropout may.',
        line: `--set finetune.dropout=${(dropout + DROPOUT.step).toFixed(2)}`,
      },
    main.objective !== 'none' &&
      verdictOf(results)?.headline.startsWith('Pre-training hurt') === true && {
        title: 'Leave out the pre-training',
        why: 'The system without it did better.',
        line: '--set pretrain.objective=none',
      },
    ...withoutText.map((language) => ({
      title: `Add untranslated ${nameLanguage(language)} text`,
      why: 'The model then learns words that the pairs lack. Text on your own subjects helps most.',
      line: `--set data.monolingual.${language}=FILE`,
    })),
    main.heldOutFileName !== undefined && {
      title: 'Train on every file',
      why: `${main.heldOutFileName} was held out to be scored. The model that you will use should learn it too.`,
      line: '--set score.holdOutFile=false',
    },
  ];
  return advice.filter((own) => own !== false);
}

const FOR_THE_WORK: readonly Advice[] = [
  {
    title: 'Measure it on your next job',
    why: 'Give it some finished translations that it has not seen, and it says how much editing its drafts save.',
    line: 'macaronic evaluate THIS-FOLDER NEW-PAIRS',
  },
  {
    title: 'Review drafts in the editor',
    why: 'Each correction holds at once, and "macaronic update" can teach them all to the model.',
    line: 'macaronic serve THIS-FOLDER --corrections corrections.jsonl',
  },
];
