/** A direction of translation, between two languages that are named by their codes. The protos' message is one too. */
export interface Direction {
  readonly from: string;
  readonly to: string;
}

/** Gives the opposite direction. */
export function reverse({ from, to }: Direction): Direction {
  return { from: to, to: from };
}
