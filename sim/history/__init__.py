"""Every game that was finished on this computer: the database, and its screen."""
