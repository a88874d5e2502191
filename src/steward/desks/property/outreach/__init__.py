"""Mail that Steward starts by itself, each kind only after a member of the team has said yes."""
