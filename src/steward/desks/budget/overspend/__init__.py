"""The daily check for envelopes that are over, or on course to be."""
