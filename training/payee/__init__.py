"""Names of shops and firms, by trade."""
