"""The Benchmarks page. A campaign is a folder of citengine's, run by a process of its own."""
