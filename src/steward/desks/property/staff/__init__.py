"""Mail from the team."""
