"""The MCP edge: the only code that speaks the protocol."""
