"""Games as data: recording, encoding and playing back."""
