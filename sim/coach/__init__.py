"""What teaches: replays that can be stepped, the review, and drills. Their screens are in sim/terminal/coach."""
