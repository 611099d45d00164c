"""What is kept between power-ons, and how it is encoded."""
