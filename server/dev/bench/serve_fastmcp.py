"""Serves an OpenAPI contract with FastMCP, on stdio. Arguments: contract URL, base URL, token."""

import sys

import httpx
from fastmcp import FastMCP

spec_url, base_url, token = sys.argv[1:]

response = httpx.get(spec_url).raise_for_status()
if spec_url.endswith(".yaml"):
    import yaml

    spec = yaml.load(response.content, yaml.CSafeLoader)
else:
    spec = response.json()
del response

client = httpx.AsyncClient(base_url=base_url, headers={"Authorization": f"Bearer {token}"})
FastMCP.from_openapi(spec, client).run(show_banner=False)
