"""Runs scenarios on Hadoop and on Fairway, and compares the answers."""
