// busy-client.ts SOCKET METHOD PARAMS ROUNDS. Prints the outcome of each request. It blocks the thread after
// sending each, as a host that draws its screen does, so that the server answers before the event loop turns.

import { exchange } from "../../src/herdr/socket.ts";

const [endpoint, method, params, rounds] = process.argv.slice(2);
// Our sockets and timers do not keep a process alive.
const keepAlive = setInterval(() => {}, 1000);
const outcomes = [];
for (let round = 0; round < Number(rounds); round++) {
  const reply = exchange(endpoint, method, JSON.parse(params), 30_000);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  outcomes.push((await reply).outcome);
}
console.log(JSON.stringify(outcomes));
clearInterval(keepAlive);
