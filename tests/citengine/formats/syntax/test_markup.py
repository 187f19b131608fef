import pytest

from citengine import LimitError, ModelError, limits, parse_model

BODY = '<featureModel><struct><feature name="{}"/></struct></featureModel>'


@pytest.mark.parametrize(
    "start",
    ['\ufeff<?xml version="1.0" encoding="UTF-16"?>', '\n <?xml version="1.0"?>\n<!--\n-->\n'],
)
def test_decoded_or_pasted_text_is_read_whatever_it_declares(start):
    assert parse_model(start + BODY.format("Tür &amp; Tor")).names == ("Tür & Tor",)


@pytest.mark.parametrize("entity", ['"' + "ha" * 50 + '"', 'SYSTEM "{}"'])
def test_no_entity_is_expanded(entity, tmp_path):
    (other := tmp_path / "other.txt").write_text("other")
    doctype = f"<!DOCTYPE featureModel [<!ENTITY e {entity.format(other.as_uri())}>]>"
    with pytest.raises(ModelError, match=r"^2:1: A model has no use for a DOCTYPE"):
        parse_model(f"\n{doctype}\n{BODY.format('&e;')}")


@pytest.mark.parametrize("text", [BODY[:-5], BODY.format("a & b"), BODY.format("\ud800"), BODY * 2])
def test_damage_is_one_error_with_its_place(text):
    with pytest.raises(ModelError, match=r"^3:\d+: This XML is damaged or cut short: [^\n]*$"):
        parse_model("\n\n" + text)


@pytest.mark.parametrize(("limit", "tag"), [("NESTING", "<a>"), ("TOKENS", "<a/>")])
def test_xml_past_a_limit_is_refused(limit, tag, monkeypatch):
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(LimitError, match=r"^1:\d+: This XML .* more than 50 elements"):
        parse_model("<featureModel>" + tag * 50)
