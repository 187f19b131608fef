PYTHON ?= python3

.PHONY: install run quick test

install:
	$(PYTHON) check.py --install

run:
	$(PYTHON) start.py

quick:
	$(PYTHON) check.py --quick

test:
	$(PYTHON) check.py
