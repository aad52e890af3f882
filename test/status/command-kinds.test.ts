import { expect, test } from "vitest";
import { isServerBanner, kindOfCommand } from "../../src/status/command-kinds.ts";

test.each([
  "npm test",
  "CI=1 pnpm --filter server run build:dev 2>&1 | tee /tmp/server.log",
  "cd dev && python -m pytest tests/server -x; echo $?",
  "npm install --save-dev nodemon",
  "npm i -D nodemon",
  "pytest tests/test_watch.py",
  "make && rm -f logs",
  "vite build",
  "jest --watchAll=false",
  "./scripts/run_tests.sh",
  "docker compose up -d",
  "docker compose up --exit-code-from suite",
  "gh run watch 42",
  "systemctl start postgresql",
  "sleep 900",
  'git commit -m "start the dev server"',
  "npm run dev & sleep 5; npx playwright test",
  "timeout 600 cargo test",
  "ssh box 'cd app && make install'",
  "cat > notes <<'END'\nnpm run dev\nEND",
  "make check # then npm start",
])("a job: %j", (command) => {
  expect(kindOfCommand(command)).toBe("job");
});

test.each([
  "yarn dev",
  "PORT=4000 nohup npm start > build.log 2>&1 &",
  "npm run build && npm run preview",
  "npm run test:watch",
  "tsc -w",
  "npx vitest watch",
  "kubectl logs -f deploy/shop",
  "hugo server --port $(cat .port)",
  "cargo watch -x test",
  "npx serve build",
  "node build/server.js",
  "python3 -m http.server 9000",
  "poetry run gunicorn shop.wsgi",
  "bundle exec rails server",
  "./gateway --port 9000",
  "go run . -- serve",
  "./queue --config=local.toml worker",
  "docker compose up --build",
  "docker run --rm -p 8080:80 shop",
  "tail -f test.log | grep WARN",
  "ssh -N -L 9000:localhost:9000 box",
  `bash -lc "cd site && hugo server"`,
  "while true; do date; sleep 5; done",
  String.raw`C:\tools\Nginx.exe`,
])("a server or a watcher: %j", (command) => {
  expect(kindOfCommand(command)).toBe("server");
});

test.each([
  "",
  "python main.py",
  "cargo run --release",
  "docker compose -f local.yml logs",
  "./report --env dev",
  "npm run build && node dist/index.js",
  "npm start & sleep 5; curl localhost:3000",
  "timeout 30 npm run dev",
  "tail -f out.log | grep -m1 finished",
  `python -c "import server; print(server)"`,
  "docker compose run --rm server ./report",
])("could be either: %j", (command) => {
  expect(kindOfCommand(command)).toBe("unknown");
});

test("a command that is too long to read is unknown, whatever it starts with", () => {
  expect(kindOfCommand(`npm run dev ${"x ".repeat(1_000_000)}`)).toBe("unknown");
});

test.each([
  "Listening on port 3000",
  "  \x1b[32m➜\x1b[39m  Local:   http://localhost:\x1b[1m5173\x1b[22m/",
  "INFO:     Uvicorn running on http://127.0.0.1:8000 (Press CTRL+C to quit)",
  "Serving HTTP on 0.0.0.0 port 8000 (http://0.0.0.0:8000/) ...",
  "Starting development server at http://127.0.0.1:8000/",
  "Tomcat started on port 8080 (http)",
  "compiling\r\nFound 0 errors. Watching for file changes.\r\n",
  "* Ready to accept connections tcp",
])("a banner: %j", (output) => {
  expect(isServerBanner(output)).toBe(true);
});

test.each([
  "",
  "Running 12 tests using 2 workers",
  "Build started at 12:30:45",
  "Job started at: 10:15",
  "  ✓ is listening on port 3000 (4 ms)",
  "ok 3 - listening on port 3000",
  "[WebServer] Listening on http://localhost:3000",
  "Error: nothing is listening on 127.0.0.1:5432",
  "GET http://localhost:3000/health 200",
  "Running migrations on localhost:5432",
  "A new version is available at https://example.com:443/",
  "Test server listening on port 41233",
])("no banner: %j", (output) => {
  expect(isServerBanner(output)).toBe(false);
});

test("a banner is found at either end of long output", () => {
  const noise = "compiling\n".repeat(100_000);
  expect(isServerBanner(`Listening on :8080\n${noise}`)).toBe(true);
  expect(isServerBanner(`${noise}Listening on :8080`)).toBe(true);
});
