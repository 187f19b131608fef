// The Execution tab.
