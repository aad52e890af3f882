import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { ATOMIC, prepareHost } from "../support/hosts.ts";
import { onCleanup } from "../support/scratch.ts";
import { startStandIn } from "../support/stand-in.ts";
import { until } from "../support/until.ts";

test("an admitted RPC root with no provider reports, survives a prompt and releases", async () => {
  const herdr = await startStandIn();
  const env = { ...herdr.env, HERDR_ATOMIC_TEST_ALLOW_RPC_ROOT: "1" };
  const setup = await prepareHost(ATOMIC, { provider: false, env });
  const [file, ...args] = setup.argv;
  const host = spawn(file, [...args, "--mode", "rpc"], { env: setup.env, cwd: setup.cwd });
  herdr.setProcess("atomic", {}, () => host.pid);
  onCleanup(() => host.kill("SIGKILL"));
  let output = "";
  for (const stream of [host.stdout, host.stderr]) stream.on("data", (data) => (output += data));
  const waitFor = (check) => until(check, () => output);

  await waitFor(() => herdr.timeline.at(-1) === "idle");
  const announcement = herdr.requests.find(({ method }) => method === "pane.report_agent_session");
  expect(announcement).toMatchObject({ source: "herdr:atomic", agent: "atomic" });
  // A host that keeps its sessions in SQLite has no path to give.
  expect(announcement.agent_session_path ?? announcement.agent_session_id).toMatch(/[\da-f]{8}-[\da-f]{4}-/);

  host.stdin.write('{"id":"first","type":"prompt","message":"Hello"}\n{"id":"second","type":"get_state"}\n');
  await waitFor(() => output.includes('"first"') && output.includes('"second"'));
  host.stdin.end();
  expect(await once(host, "exit")).toEqual([0, null]);
  expect(herdr.timeline).toEqual(["idle", "none"]);
  const seqs = herdr.requests.flatMap(({ seq }) => seq ?? []);
  // A slow request is repeated with the same seq.
  const firstCopies = [...new Set(seqs)];
  expect(firstCopies).toEqual(firstCopies.toSorted((a, b) => a - b));
  expect(herdr.requests.findLast(({ method }) => method.includes("_agent")).method).toBe("pane.release_agent");
});
