"""Usage: client.py TOOL COMMAND [ARG...]

Lists a server's tools and calls one with the official Python client, and prints what it saw as JSON.
"""

import asyncio
import json
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main(tool, command, *args):
    server = StdioServerParameters(command=command, args=list(args), env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        listed = await session.list_tools()
        result = await session.call_tool(tool, {})
    names = [each.name for each in listed.tools]
    print(json.dumps({"tools": names, "text": result.content[0].text, "isError": result.isError}))


asyncio.run(main(*sys.argv[1:]))
