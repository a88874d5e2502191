"""Standing rules: autonomy that is granted by a yes and limited whatever is granted."""
