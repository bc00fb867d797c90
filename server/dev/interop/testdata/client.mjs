// Usage: client.mjs PACKAGE (COMMAND [ARG...] | URL)
// Drives a server with an official TypeScript client: PACKAGE is "sdk" (the old revisions) or "client".
// It reads one JSON step a line, and answers each with one JSON line.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const [flavour, command, ...args] = process.argv.slice(2);
const info = { name: "interop", version: "1" };
const capabilities = { elicitation: { form: {} } };

const requestInit = { headers: { Authorization: `Bearer ${process.env.ZERO_MCP_SECRET}` } };

function transportOf(Stdio, HTTP) {
  if (command.startsWith("http:")) return new HTTP(new URL(command), { requestInit });
  return new Stdio({ command, args, env: process.env });
}

let changes = 0;
let confirm = false;
let questions = [];
let revision;

function answer({ params }) {
  questions.push(params);
  return { action: "accept", content: { confirm } };
}

async function oldClient() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  const types = await import("@modelcontextprotocol/sdk/types.js");
  const client = new Client(info, { capabilities });
  client.setRequestHandler(types.ElicitRequestSchema, answer);
  client.setNotificationHandler(types.ToolListChangedNotificationSchema, () => changes++);
  const transport = transportOf(StdioClientTransport, StreamableHTTPClientTransport);
  const setProtocolVersion = transport.setProtocolVersion?.bind(transport);
  transport.setProtocolVersion = (agreed) => {
    revision = agreed;
    setProtocolVersion?.(agreed);
  };
  await client.connect(transport);
  return client;
}

async function newClient() {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client(info, {
    capabilities,
    versionNegotiation: { mode: "auto" },
    // Without debouncing, every notice is counted.
    listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => changes++ } },
  });
  client.setRequestHandler("elicitation/create", answer);
  await client.connect(transportOf(StdioClientTransport, StreamableHTTPClientTransport));
  revision = client.getNegotiatedProtocolVersion();
  return client;
}

const client = await { sdk: oldClient, client: newClient }[flavour]();

const steps = {
  async list() {
    const { tools } = await client.listTools();
    return { revision, changes, tools: tools.map((tool) => tool.name) };
  },
  async call(step) {
    [confirm, questions] = [step.confirm === true, []];
    const { content, isError } = await client.callTool({ name: step.tool, arguments: step.arguments });
    return { text: content[0].text, isError, questions };
  },
  // Waits for a first notice, and then long enough for any that should not follow it.
  async watch() {
    for (const end = Date.now() + 60_000; changes === 0 && Date.now() < end; ) await sleep(20);
    await sleep(1000);
    return steps.list();
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const step = JSON.parse(line);
  console.log(JSON.stringify(await steps[step.do](step)));
}
await client.close();
