// The Steps tab.
