/** This is work that pauses often, so that whoever drives it can let other work pass, or drop it. */
export type Steps<Result> = Generator<void, Result, void>;

/** Does all of some work at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
