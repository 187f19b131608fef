"""The HTTP API. Like the pages, it only parses a request, calls a service and answers."""
