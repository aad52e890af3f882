import { expect, test } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";

test("a named Kimchi session reads each prompt once, and still notices a later one that its name quotes", async () => {
  const host = await fakeHost({ name: "kimchi" });
  let reads = 0;
  async function prompt(text) {
    const message = Object.defineProperty({ role: "user" }, "content", { get: () => ++reads && text });
    host.entries.push({ type: "message", message });
    await host.emit("message_end", { message });
    await pass(500);
  }
  host.sessionName = "Deploy the api";
  for (let count = 0; count < 20; count++) await prompt("Go on");
  expect([reads, host.herdr.get().tokens.session]).toEqual([20, "Deploy the api"]);
  await prompt("Deploy the api with this key");
  await prompt("Go on");
  expect(host.herdr.get().tokens?.session).toBeUndefined();
});
