// What the environment says about this process's pane.

export interface Pane {
  /** What to connect to. */
  endpoint: string;
  /** Changes when the pane moves to another workspace. */
  id: string;
}

/** The first variable that keeps this process from being in a Herdr pane. */
export function missingVariable(env: NodeJS.ProcessEnv): string | undefined {
  if (env.HERDR_ENV !== "1") return "HERDR_ENV=1";
  return ["HERDR_SOCKET_PATH", "HERDR_PANE_ID"].find((name) => !env[name]);
}

export function endpointOf(socketPath: string, platform: string = process.platform): string {
  return platform === "win32" ? `\\\\.\\pipe\\${socketPath}` : socketPath;
}

export function paneFromEnv(env: NodeJS.ProcessEnv): Pane | undefined {
  const { HERDR_SOCKET_PATH: socketPath = "", HERDR_PANE_ID: id = "" } = env;
  return missingVariable(env) ? undefined : { endpoint: endpointOf(socketPath), id };
}
