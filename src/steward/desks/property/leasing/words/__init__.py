"""The words by which a renter's mail is read. All patterns are over respelled text."""
