def test_comments_and_layout_do_not_put_a_suite_out_of_date(desk):
    desk.do()
    desk.edit("Parameters:", "/* Why */\n\nParameters: // All")
    desk.edit("{ ", "{\n\t")
    assert "out of date" not in desk.text("status/")
    desk.edit("Pickup", "Drone")
    assert "out of date" in desk.text("status/")


def test_an_edit_that_was_checked_is_not_parsed_again(desk, in_process_workers):
    desk.do()
    for comment in ("// One", "// Two"):
        desk.save(model_text=(text := desk.project.model_text + comment))
        desk.ask("syntax", text=text)
        asked = in_process_workers.asked
        assert "out of date" not in desk.text("status/")
    assert in_process_workers.asked == asked


def test_a_failed_run_stops_listing_errors_once_the_model_is_edited(desk):
    desk.edit("Constraints:", "Constraints: # Pickups #")
    desk.do()
    assert "Pickups" in desk.text("status/")
    desk.edit(" # Pickups #", "")
    assert "Pickups" not in desk.text("status/")
