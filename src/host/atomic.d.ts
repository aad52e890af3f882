// `@bastani/atomic` is not installed beside us, so the type checker needs this. Atomic resolves the name to its own
// copy.
declare module "@bastani/atomic";
