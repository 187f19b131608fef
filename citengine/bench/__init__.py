"""The benchmarking environment. Reading results and reporting on them loads no numba."""
