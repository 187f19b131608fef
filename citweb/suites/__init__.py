"""A finished run's suite: its panel and its downloads."""
