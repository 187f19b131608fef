"""From outcomes to the combinations that make tests fail. docs/diagnosis.md has the method."""
