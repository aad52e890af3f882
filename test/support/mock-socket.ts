// Loaded before every fast test file. Fake timers cannot drive a real socket, so a direct line to the stand-in for
// Herdr replaces it. A file that needs the real one calls `vi.unmock`.

import { vi } from "vitest";

vi.mock("../../src/herdr/socket.ts", () => import("./fake-socket.ts"));
