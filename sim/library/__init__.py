"""What `import pocketmino` offers. docs/library.md describes it, and sim/launcher.py lists it."""
