const { setTimeout: realSetTimeout } = globalThis;

/** Polls until `check` gives something truthy. `describe` adds to the error what was there instead. */
export async function until(check, describe = () => "", timeoutMs = Number(process.env.TEST_PATIENCE_MS ?? 45_000)) {
  for (let waited = 0; waited < timeoutMs; waited += 20) {
    const result = await check();
    if (result) return result;
    await new Promise((resolve) => realSetTimeout(resolve, 20));
  }
  throw new Error(`Gave up waiting for ${check}\n${await describe()}`);
}

/** Gives a function that waits until a timeline ends on a step. Two waits for the same step need two occurrences. */
export function stepsOf(timeline, waitFor) {
  let last;
  return async (step) => {
    await waitFor(() => timeline.at(-1) === step && `${timeline.length} ${step}` !== last);
    last = `${timeline.length} ${step}`;
  };
}
