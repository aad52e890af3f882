// Pi's real provider clients turn an HTTP error into the text that an extension sees. Each does it differently, so the
// samples are the providers' replies, served on loopback, and what is classified is whatever the client makes of them.

import { once } from "node:events";
import { realpathSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { classifyError } from "../../src/status/failure-kinds.ts";
import { onCleanup, REPO } from "../support/scratch.ts";

const PI = realpathSync(join(REPO, "node_modules/@earendil-works/pi-coding-agent"));
const fromPi = (path) => import(join(PI, "../pi-ai/dist", `${path}.js`));

/** A status with which the mock drops the connection instead. */
const DROPPED = 0;

async function serve(status, body) {
  const provider = { url: "", requests: 0 };
  const server = createServer((request, response) => {
    provider.requests++;
    request.resume().on("end", () => {
      if (status === DROPPED) return request.socket.destroy();
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close().closeAllConnections());
  provider.url = `http://127.0.0.1:${server.address().port}`;
  return provider;
}

beforeEach(() => {
  vi.stubEnv("no_proxy", "*");
  vi.stubEnv("AWS_PROFILE", undefined);
  vi.stubEnv("AWS_REGION", "us-east-1");
  for (const name of ["AWS_BEDROCK_SKIP_AUTH", "AWS_BEDROCK_FORCE_HTTP1", "AWS_MAX_ATTEMPTS"]) vi.stubEnv(name, "1");
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
});

const anthropic = (type, message) => ({ type: "error", error: { type, message } });
const openai = (code, message) => ({ error: { message, code } });
const google = (code, status, message) => [code, { error: { code, message, status } }];
const bedrock = (__type, message) => ({ __type, message });

const NO_SERVICE_HERE = openai("unsupported_country_region_territory", "Country, region, or territory not supported");

// biome-ignore format: one sample a line
const OPENAI = [
  ["login", 401, openai("invalid_api_key", "Incorrect API key provided: sk-abc.")],
  ["login", 401, undefined],
  ["quota", 429, openai("insufficient_quota", "You exceeded your current quota, please check your plan and billing details.")],
  ["quota", 429, openai("rate_limit_exceeded", "Rate limit reached for gpt-5 on tokens per min (TPM): Limit 30000.")],
  ["error", 403, NO_SERVICE_HERE],
  ["error", 400, openai("context_length_exceeded", "Your input exceeds the context window of this model.")],
  ["error", 400, openai("invalid_prompt", "Your prompt was flagged as potentially violating our usage policy.")],
  ["error", 429, openai(null, "The engine is currently overloaded, please try again later.")],
  ["error", DROPPED, undefined],
];

// biome-ignore format: one sample a line
const GOOGLE = [
  ["login", ...google(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.")],
  ["login", ...google(401, "UNAUTHENTICATED", "Request had invalid authentication credentials.")],
  ["login", ...google(403, "PERMISSION_DENIED", "Your API key was reported as leaked. Please use another API key.")],
  ["quota", ...google(429, "RESOURCE_EXHAUSTED", "Resource has been exhausted (e.g. check quota).")],
  ["quota", ...google(403, "PERMISSION_DENIED", "This API method requires billing to be enabled.")],
  ["error", ...google(400, "FAILED_PRECONDITION", "User location is not supported for the API use.")],
  ["error", ...google(400, "INVALID_ARGUMENT", "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).")],
  ["error", ...google(503, "UNAVAILABLE", "The model is overloaded. Please try again later.")],
  ["error", DROPPED, undefined],
];

// biome-ignore format: one sample a line
const REPLIES = {
  "anthropic-messages": [
    ["login", 401, anthropic("authentication_error", "invalid x-api-key")],
    ["login", 401, anthropic("authentication_error", "OAuth token has expired. Please obtain a new token or refresh your existing token.")],
    ["login", 403, anthropic("permission_error", "OAuth token has been revoked.")],
    ["quota", 400, anthropic("invalid_request_error", "You're out of extra usage. Add more at claude.ai/settings/usage and keep going.")],
    ["quota", 400, anthropic("invalid_request_error", "Your credit balance is too low to access the Anthropic API.")],
    ["quota", 400, anthropic("invalid_request_error", "You have reached your specified API usage limits.")],
    ["quota", 429, anthropic("rate_limit_error", "This request would exceed your account's rate limit.")],
    ["error", 403, { error: { type: "forbidden", message: "Request not allowed" } }],
    ["error", 400, anthropic("invalid_request_error", "prompt is too long: 213462 tokens > 200000 maximum")],
    ["error", 400, anthropic("invalid_request_error", "`max_tokens` must be greater than `thinking.budget_tokens`.")],
    ["error", 400, anthropic("invalid_request_error", "Output blocked by content filtering policy")],
    ["error", 529, anthropic("overloaded_error", "Overloaded")],
    ["error", DROPPED, undefined],
  ],
  "openai-responses": OPENAI,
  "openai-completions": [
    ...OPENAI,
    // Gateways and other providers that speak this protocol.
    ["login", 401, openai(401, "User not found.")],
    ["quota", 402, openai("invalid_request_error", "Insufficient Balance")],
    ["quota", 403, openai(403, "Key limit exceeded (total limit).")],
    ["quota", 400, openai("400", "Budget has been exceeded! Current cost: 10.2, Max budget: 10.0")],
    ["quota", 400, openai(null, "This team is out of budget.")],
    ["quota", 401, anthropic("CreditsError", "Insufficient balance. Manage your billing here.")],
    ["quota", 500, openai(500, "ResourceExhausted: Worker local total request limit reached (32/32)")],
    ["error", 403, openai(403, 'This model requires moderation on OpenAI. Your input was flagged for "harassment".')],
    ["error", 403, openai(403, "This model is not available in your region.")],
  ],
  "openai-codex-responses": [
    ["login", 401, openai("token_expired", "Provided authentication token is expired. Please try signing in again.")],
    ["login", 401, openai("token_invalidated", "Your authentication token has been invalidated. Please try signing in again.")],
    ["login", 401, { detail: "Could not parse your authentication token. Please try signing in again." }],
    ["quota", 429, { error: { type: "usage_limit_reached", message: "The usage limit has been reached", plan_type: "plus" } }],
    ["error", 403, NO_SERVICE_HERE],
    ["error", 400, openai("context_length_exceeded", "Your input exceeds the context window of this model.")],
    ["error", 503, openai("server_is_overloaded", "Our servers are currently overloaded. Please try again later.")],
    ["error", DROPPED, undefined],
  ],
  "google-generative-ai": GOOGLE,
  "google-vertex": GOOGLE,
  "bedrock-converse-stream": [
    ["login", 403, bedrock("UnrecognizedClientException", "The security token included in the request is invalid.")],
    ["login", 403, bedrock("ExpiredTokenException", "The security token included in the request is expired")],
    ["login", 403, bedrock("AccessDeniedException", "Authentication failed: Please make sure your API Key is valid.")],
    ["quota", 429, bedrock("ThrottlingException", "Too many tokens, please wait before trying again.")],
    ["quota", 429, bedrock("ThrottlingException", "Too many requests, please wait before trying again.")],
    ["quota", 400, bedrock("ServiceQuotaExceededException", "Your request exceeds the service quota for your account.")],
    ["error", 400, bedrock("ValidationException", "Access to Anthropic models is not allowed from unsupported countries, regions, or territories.")],
    ["error", 400, bedrock("ValidationException", "Input is too long for requested model.")],
    ["error", 503, bedrock("ServiceUnavailableException", "Bedrock is unable to process your request.")],
    ["error", DROPPED, undefined],
  ],
  "mistral-conversations": [
    ["login", 401, { detail: "Unauthorized" }],
    ["quota", 429, { message: "Requests rate limit exceeded" }],
    ["error", 400, { message: "Prompt contains 140000 tokens, too large for model with 131072 maximum context length" }],
    ["error", 503, { message: "Service unavailable." }],
    ["error", DROPPED, undefined],
  ],
};

/** The Codex client reads the account from its key. */
const KEY = `a.${btoa(JSON.stringify({ "https://api.openai.com/auth": { chatgpt_account_id: "account" } }))}.c`;

describe.each(Object.entries(REPLIES))("Pi's client for %s", (api, replies) => {
  test.each(replies)("gives %s for status %i with %j", async (kind, status, body) => {
    const provider = await serve(status, body);
    const { stream } = await fromPi(`api/${api}`);
    const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
    const limits = { contextWindow: 1000, maxTokens: 100 };
    const model = {
      id: "m",
      name: "m",
      api,
      provider: "mock",
      baseUrl: provider.url,
      input: ["text"],
      cost,
      ...limits,
    };
    const messages = [{ role: "user", content: "Hello", timestamp: 0 }];
    const reply = await stream(model, { messages }, { apiKey: KEY, maxRetries: 0, transport: "sse" }).result();
    expect(provider.requests, reply.errorMessage).toBeGreaterThan(0);
    expect(classifyError(reply.errorMessage), reply.errorMessage).toBe(kind);
  });
});

describe.each([
  ["anthropic", "anthropicOAuth"],
  ["openai-codex", "openaiCodexOAuth", [["error", 403, NO_SERVICE_HERE]]],
  ["github-copilot", "githubCopilotOAuth"],
  ["xai", "xaiOAuth"],
])("Pi's refresh of a login to %s", (name, exported, others = []) => {
  test.each([
    ["login", 400, { error: "invalid_grant", error_description: "Refresh token not found or invalid" }],
    ["login", 401, openai("refresh_token_reused", "Your refresh token has already been used.")],
    ...others,
    ["error", DROPPED, undefined],
  ])("gives %s for status %i with %j", async (kind, status, body) => {
    const provider = await serve(status, body);
    // The address of the token service cannot be configured.
    const { fetch } = globalThis;
    vi.spyOn(globalThis, "fetch").mockImplementation((_url, init) => fetch(provider.url, init));
    const oauth = (await fromPi(`auth/oauth/${name}`))[exported];
    const { refreshStoredOAuthCredential } = await fromPi("auth/resolve");
    const store = { modify: (_name, change) => change({ type: "oauth", access: "a", refresh: "r", expires: 0 }) };
    const { signal } = new AbortController();
    const error = await refreshStoredOAuthCredential(store, name, oauth, () => true, signal).catch((error) => error);
    expect(provider.requests, error.message).toBeGreaterThan(0);
    expect(classifyError(error.message), error.message).toBe(kind);
  });
});
