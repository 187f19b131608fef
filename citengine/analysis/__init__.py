"""Questions about a model or a suite. Nothing here changes one."""
