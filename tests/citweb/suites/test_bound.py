MODEL = """Model M Parameters: a: Boolean b: Boolean c: Boolean size: { 0.5, "<b>" }
Constraints: # !(a && b) # # !(a && c) # # !(b && c) #"""


def test_the_combinations_behind_a_bound_can_be_opened(desk):
    desk.save(model_text=MODEL)
    desk.seed([])
    desk.do()
    page = desk.get("suite/").decode()
    assert "fewer than 6 tests: there are 6 pairs of which no two fit in one test." in page
    assert "See the 6 combinations that each need a test of their own" in page
    assert "<li>a = true, size = &lt;b&gt;</li>" in page
