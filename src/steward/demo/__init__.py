"""Sample conversations, played through the real pipeline in a scratch home."""
