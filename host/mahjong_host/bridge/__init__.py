"""Private: tables over JSON-RPC, for hosts in any language. docs/bridge.md is its interface."""
