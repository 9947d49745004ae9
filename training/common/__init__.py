"""The optimizer and file writers that all training stages share."""
