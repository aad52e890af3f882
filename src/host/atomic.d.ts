// An optional peer: Atomic resolves the name to its own copy.
declare module "@bastani/atomic";
