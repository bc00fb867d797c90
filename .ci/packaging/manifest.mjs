// Usage: node manifest.mjs BINARY PLATFORM VERSION <manifest.json
// Prints the manifest of one bundle.
import { readFileSync } from "node:fs";

const [binary, platform, version] = process.argv.slice(2);
const text = readFileSync(0, "utf8")
  .replaceAll("@BINARY@", binary)
  .replaceAll("@PLATFORM@", platform)
  .replaceAll("@VERSION@", version);
const manifest = JSON.parse(text);

// Claude Desktop unpacks the binary without its run bit, so a shell sets that first.
// The path and the settings reach the shell as arguments, never as code.
if (platform !== "win32") {
  const config = manifest.server.mcp_config;
  config.args = ["-c", '[ -x "$0" ] || /bin/chmod u+x "$0"; exec "$0" "$@"', config.command, ...config.args];
  config.command = "/bin/sh";
}
console.log(JSON.stringify(manifest, null, 2));
