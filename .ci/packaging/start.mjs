// Usage: node start.mjs MCPB FOLDER
// Starts an unpacked bundle as a client would, with only the required settings, and asks for its tools.
// MCPB is the real path of the mcpb command, whose library turns the manifest into a command line.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [mcpb, folder] = process.argv.slice(2);
const { getMcpConfigForManifest } = await import(new URL("../index.js", pathToFileURL(mcpb)));
const config = await getMcpConfigForManifest({
  manifest: JSON.parse(readFileSync(`${folder}/manifest.json`, "utf8")),
  extensionPath: folder,
  systemDirs: {},
  pathSeparator: "/",
  userConfig: { org: "org_1", base_url: "http://127.0.0.1:9", token: "not-sent-anywhere" },
});

// A local contract, so that the real variables are read and no API is needed.
const contract = new URL("../../testdata/scripts/api/openapi.json", import.meta.url);
const clientInfo = { name: "release", version: "1" };
const messages = [
  { id: 1, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo } },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];
const output = execFileSync(config.command, [...config.args, "--spec", decodeURIComponent(contract.pathname)], {
  env: { ...config.env, HOME: folder },
  input: messages.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n").join(""),
  encoding: "utf8",
});
assert.match(output, /"zero_projects_list"/);
