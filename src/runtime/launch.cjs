// Starts one of our programs. This is plain JavaScript, so that a Node which cannot run the rest can still say so.

const { readFileSync } = require("node:fs");
const nodeModule = require("node:module");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");

/**
 * Imports a TypeScript module, or rejects if Node is too old.
 * @param {string} title What an error calls the program.
 * @param {string} path The module's path under src.
 */
exports.launch = async (title, path) => {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 22 || (major === 22 && minor < 19)) {
    throw new Error(`${title} needs Node 22.19 or later, and found ${process.versions.node}.`);
  }
  // Node refuses to strip types under node_modules, where a package is installed, so we strip them in a hook. Node
  // warns that this is experimental, and its default listener would print that in the middle of our output.
  process.removeAllListeners("warning");
  nodeModule.registerHooks({
    load(url, context, nextLoad) {
      if (!url.endsWith(".ts")) return nextLoad(url, context);
      const source = nodeModule.stripTypeScriptTypes(readFileSync(new URL(url), "utf8"));
      return { format: "module", source, shortCircuit: true };
    },
  });
  return import(pathToFileURL(join(__dirname, "..", path)).href);
};
