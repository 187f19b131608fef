import pytest

import citengine

SHOP = """Model Shop
Parameters:
  browser : { Chrome, Firefox, Safari, ~Lynx }
  price   : { 0.50, 2.50, 10 }
  guest   : Boolean
  items   : [1 .. 3]
Constraints:
  # browser = Safari => !guest #
Results:
  outcome:
    if guest then SignUp
    else Pay
"""
SEEDS = [
    {"browser": "Chrome", "Note": "Partial"},
    {"browser": "Safari", "guest": True, "Note": "Conflict"},
    {"browser": "Opera", "Note": "Left out"},
]


@pytest.fixture(scope="package")
def shop():
    return citengine.generate(citengine.parse_model(SHOP), seeds=SEEDS, effort="fast")
