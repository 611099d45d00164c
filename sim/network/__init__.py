"""The link's protocol over TCP, for two terminals on a home network."""
