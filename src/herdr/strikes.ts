// Repairs that do not hold mean a rival, and two reporters that fight help nobody. So repairs are counted, and after
// three in a row they grow rare.

const MAX_STRIKES = 3;
const FIRST_BACK_OFF_MS = 15_000;
const LONGEST_BACK_OFF_MS = 300_000;

export interface Strikes {
  count: number;
  nextRepairAt: number;
  /** If the pane is still right at this time, the last repair has held and the count starts again. */
  forgivenAt: number;
}

export const NO_STRIKES: Strikes = { count: 0, nextRepairAt: 0, forgivenAt: 0 };

export const isBackingOff = ({ count, nextRepairAt }: Strikes, now: number): boolean =>
  count >= MAX_STRIKES && now < nextRepairAt;

/** Counts a fault. One that is found during a back-off does not lengthen it. */
export function afterFault(strikes: Strikes, now: number, mustHoldMs: number): Strikes {
  const forgivenAt = now + mustHoldMs;
  if (isBackingOff(strikes, now)) return { ...strikes, forgivenAt };
  const count = strikes.count + 1;
  const backOffMs = Math.min(FIRST_BACK_OFF_MS * 2 ** (count - MAX_STRIKES), LONGEST_BACK_OFF_MS);
  return { count, nextRepairAt: now + backOffMs, forgivenAt };
}

export const afterNoFault = (strikes: Strikes, now: number): Strikes =>
  now >= strikes.forgivenAt ? NO_STRIKES : strikes;
