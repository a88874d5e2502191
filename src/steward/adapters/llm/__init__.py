"""The optional LLM's server."""
