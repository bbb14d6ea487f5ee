"""Procedural memory for MCP agents. The interface is the server and the command; no Python name is public."""

__version__ = "0.2.0"
