import { join } from "node:path";
import { expect, test } from "vitest";
import { newMachine } from "../support/machine.ts";
import { write } from "../support/scratch.ts";

function alertAdvice(delivery, env, programs = { "notify-send": "1" }) {
  const { setup, put } = newMachine({ herdr: "0.9.5", ...programs }, env);
  put(".config/herdr/config.toml", `[ui.toast]\ndelivery = "${delivery}"\n`);
  return setup("check").output.match(/^advice.*alerts.*/m)?.[0];
}

const DESKTOP = { DISPLAY: ":0" };
const SSH = { ...DESKTOP, SSH_CONNECTION: "192.0.2.1 50000 192.0.2.2 22" };

test("over SSH, check warns of system alerts and advises the terminal's", () => {
  expect(alertAdvice("system", SSH)).toMatch(/do not appear over SSH.*delivery = "terminal"/);
  expect(alertAdvice("off", SSH)).toMatch(/are off.*delivery = "terminal"/);
  expect(alertAdvice("terminal", SSH)).toBeUndefined();
});

test.runIf(process.platform === "linux")("on Linux, system alerts need a desktop and notify-send", () => {
  expect(alertAdvice("system", {})).toMatch(/DISPLAY.*"terminal"/);
  expect(alertAdvice("system", DESKTOP, {})).toMatch(/notify-send.*"terminal"/);
  expect(alertAdvice("system", { WAYLAND_DISPLAY: "wayland-0" })).toBeUndefined();
  expect(alertAdvice("off", DESKTOP)).toMatch(/delivery = "system"/);
});

test("setup ends by saying how to test an alert", () => {
  expect(newMachine({ pi: "1" }).setup().output).toMatch(/To test alerts.*\n$/);
});

test("an escape sequence or a line break in a project's file name is printed as text", () => {
  const { home, setup } = newMachine({ atomic: "0.9.15" });
  write(join(home, ".atomic/extensions", "a\x1b]0;title\x07\x9b2J\nok\u202e.ts"), '"herdr-block"');
  for (const { output } of [setup(), setup("check")]) {
    expect(output).toContain(String.raw`a\u001b]0;title\u0007\u009b2J\u000aok\u202e.ts is the fallback`);
  }
});
