"""What earlier releases stored, brought to today's form at the door. One file for each format."""
