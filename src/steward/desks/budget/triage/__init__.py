"""Files transactions by mail: proposals, the replies to them, and the writes."""
