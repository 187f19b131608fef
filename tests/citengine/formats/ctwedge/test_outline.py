from citengine import outline


def test_an_outline_gives_names_and_values_as_they_must_be_typed():
    text = (
        'Model M\nParameters:\n"web browser" : {Chrome, "Safari 17", or}\nn : [-1..0] b : Boolean'
    )
    browser, number, flag = outline(text).parameters
    assert (browser.name, browser.typed_name) == ("web browser", '"web browser"')
    assert browser.values == ("Chrome", "Safari 17", "or")
    assert browser.typed_values == ("Chrome", '"Safari 17"', '"or"')
    assert (number.kind, number.typed_values, number.span.line) == ("integer", ("-1", "0"), 4)
    assert (browser.kind, flag.kind) == ("enumeration", "boolean")


def test_an_outline_skips_what_is_wrong_or_too_large():
    text = "Model\r\nParameters:\r\na : {x\r\nb : Boolean\r\nc : [1..999999]\r\nd : {y}\r\n# b &&"
    assert [parameter.name for parameter in outline(text).parameters] == ["b", "d"]


def test_empty_text_has_an_empty_outline():
    assert outline("").parameters == ()
