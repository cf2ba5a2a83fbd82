import { timestampDate, timestampMs } from '@bufbuild/protobuf/wkt';
import { required, type Run, RunState } from '@macaronic/contracts';
import { describeProgress, formatDuration } from './progress.ts';

/** Gives a line for a cluster's run, and under it what the run is doing or why it failed. */
export function describeRun({ id, name, state, submitTime, endTime, active, failure }: Run): string {
  const submitted = timestampDate(required(submitTime, 'submit time'));
  const seconds = ((endTime ? timestampMs(endTime) : Date.now()) - submitted.getTime()) / 1000;
  const heading = [
    id,
    RunState[state].toLowerCase().padEnd('cancelled'.length),
    submitted.toISOString().replace(/\..*/, 'Z'),
    formatDuration(Math.max(0, seconds)).padStart('59 min 59 s'.length),
    name,
  ];
  const details = active.flatMap(({ label, event }) =>
    event.case === 'progress' ? `${label}: ${describeProgress(event.value)}` : [],
  );
  if (failure) details.push(failure.message.split('\n')[0]);
  // Another user chose the name, so it may not steer this terminal.
  return [heading.join('  '), ...details].map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n    ');
}
